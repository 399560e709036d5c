package dev.zkstore.it.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.protocol.Calls.Grant;
import dev.zkstore.it.support.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Every combination of a few odd values, which generated scripts would meet too seldom. */
class CornersTest {
  @AutoClose private static final SideBySide BOTH = new SideBySide("extendedTypesEnabled=true");

  @Test
  void everyRequestTreatsEveryOddPathAlike() {
    List<@Nullable String> paths = new ArrayList<>(Vocabulary.ODD_PATHS);
    paths.addAll(Vocabulary.BUILT_IN.stream().distinct().toList());
    Vocabulary.ODD_ENDINGS.forEach(ending -> paths.add("/a" + ending));
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              peer.send(Calls.create("/a"), Calls.create("/a/b", "", 1));
              paths.forEach(path -> peer.send(requestsFor(path)));
              on.noteLog();
            });
    assertThat(seen).contains("err=-5", "err=-8", "err=-101", "err=-110");
  }

  @Test
  void everyOddAclIdIsJudgedAlike() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              for (String odd : Vocabulary.ODD_IDS) {
                String[] id = odd.split(" ", 2);
                String path = "/" + Vocabulary.ODD_IDS.indexOf(odd);
                Grant grant = new Grant(31, id[0], id[1]);
                peer.send(Calls.create(path, grant), Calls.getData(path));
                Grant readable = new Grant(1, "world", "anyone");
                peer.send(Calls.create(path + "r", new Grant(2, id[0], id[1]), readable));
                peer.send(Calls.about(Op.GET_ACL, path + "r"));
              }
            });
    assertThat(seen).contains("err=-114", "err=-102", "'u:x'");
  }

  @Test
  void nullsInAclsAreJudgedAlike() {
    List<Grant> grants = new ArrayList<>();
    for (String scheme : Arrays.asList(null, "world", "auth", "digest", "ip", "other")) {
      grants.addAll(List.of(new Grant(31, scheme, null), new Grant(31, scheme, "anyone")));
    }
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              peer.risk(Calls.auth("digest", "u:p"));
              for (Grant first : grants) {
                for (Grant second : grants) {
                  Call create = Calls.create(Op.CREATE, "/n", "", List.of(first, second), 2, 0);
                  peer.send(create, Calls.multi(Op.MULTI, List.of(Calls.check("/", -1), create)));
                }
              }
              on.noteLog();
            });
    assertThat(seen).contains("err=-5", "err=-114", "err=0 '/n0");
  }

  @Test
  void everyKindOfCreateTakesEveryFlagAlike() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              for (int opcode :
                  List.of(Op.CREATE, Op.CREATE2, Op.CREATE_CONTAINER, Op.CREATE_TTL)) {
                boolean ttl = opcode == Op.CREATE_TTL;
                for (int flags = ttl ? 5 : -1; flags <= (ttl ? 6 : 7); flags++) {
                  for (List<Grant> acl : Arrays.asList(Calls.OPEN, null)) {
                    String path = "/" + opcode + "-" + flags;
                    peer.send(Calls.create(opcode, path, null, acl, flags, 3_600_000));
                    Call part = Calls.create(opcode, path + "m", null, acl, flags, 3_600_000);
                    peer.send(Calls.multi(Op.MULTI, List.of(part, Calls.create(path + "m/child"))));
                    peer.send(Calls.multi(Op.MULTI, List.of(part)));
                    peer.send(Calls.create(path + "m/later"));
                  }
                }
              }
              on.noteLog();
            });
    assertThat(seen).contains("createContainer", "createTTL", "err=-5", "err=-8");
  }

  private static List<Call> requestsFor(@Nullable String path) {
    List<Call> calls = new ArrayList<>();
    for (int opcode : List.of(Op.EXISTS, Op.GET_DATA, Op.GET_CHILDREN, Op.GET_CHILDREN2)) {
      calls.add(Calls.read(opcode, path, true));
      calls.add(
          Calls.multi(Op.MULTI_READ, List.of(Calls.getData("/"), Calls.read(opcode, path, true))));
    }
    for (int opcode : List.of(Op.GET_ACL, Op.SYNC, Op.GET_EPHEMERALS, Op.GET_ALL_CHILDREN_NUMBER)) {
      calls.add(Calls.about(opcode, path));
    }
    for (int list = 0; list < 5; list++) {
      List<@Nullable List<@Nullable String>> lists =
          new ArrayList<>(Collections.nCopies(5, List.of()));
      lists.set(list, Collections.singletonList(path));
      calls.add(Calls.setWatches(0, lists));
    }
    for (int type = 1; type <= 5; type++) {
      calls.add(Calls.watch(Op.CHECK_WATCHES, path, type));
      calls.add(Calls.watch(Op.REMOVE_WATCHES, path, type));
      calls.add(Calls.watch(Op.ADD_WATCH, path, type % 2));
    }
    for (Call write :
        List.of(
            Calls.create(Op.CREATE, path, "", Calls.OPEN, 0, 0),
            Calls.create(Op.CREATE2, path, "", Calls.OPEN, 2, 0),
            Calls.setData(path, "x", -1),
            Calls.delete(path, -1))) {
      calls.add(write);
      calls.add(Calls.multi(Op.MULTI, List.of(Calls.setData("/a", "", -1), write)));
    }
    calls.add(Calls.multi(Op.MULTI, List.of(Calls.check(path, -1))));
    calls.add(Calls.setAcl(path, Calls.OPEN, -1));
    return calls;
  }
}
