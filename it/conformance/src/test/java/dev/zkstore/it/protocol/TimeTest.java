package dev.zkstore.it.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.ZkStore;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the servers do of their own accord, on the real clock. */
class TimeTest {
  /** Longer than a loaded machine stalls between two requests. */
  private static final int SHORT_TIMEOUT = 4000;

  @AutoClose
  private static final SideBySide BOTH =
      new SideBySide(
          "tickTime=50",
          "minSessionTimeout=100",
          "maxSessionTimeout=90000",
          "extendedTypesEnabled=true",
          // If ZooKeeper stalls this long, it tries to remove a node twice, which takes a zxid.
          "znode.container.checkIntervalMs=1500");

  @Test
  void aSilentSessionExpiresInOneTxn() {
    String seen =
        BOTH.same(
            on -> {
              Peer watcher = on.session();
              watcher.send(Calls.watch(Op.ADD_WATCH, "/", 1));
              Peer silent = on.connect().open(SHORT_TIMEOUT);
              long start = System.nanoTime();
              silent.send(
                  Calls.create("/z", "", 1), Calls.create("/b", "", 1), Calls.create("/m", "", 3));
              silent.awaitEnd();
              on.note("early " + (System.nanoTime() - start < SHORT_TIMEOUT * 1_000_000L));
              for (int event = 0; event < 6; event++) {
                watcher.awaitEvent();
              }
              on.connect().resume(silent.session());
              on.noteLog();
            });
    assertThat(seen)
        .contains("early false", "c3 < session 0", "s2 cxid=0 zxid=6 time=* closeSession");
  }

  @Test
  void theTimeoutOfTheLatestHandshakeApplies() {
    String seen =
        BOTH.same(
            on -> {
              RawClient.Session session = on.connect().open(90_000).session();
              Out shorter = RawClient.hello(0, 100, session.id(), session.password());
              Peer watcher = on.session();
              Peer owner = on.connect().resume(session);
              owner.send(Calls.create("/e", "", 1));
              watcher.send(Calls.read(Op.EXISTS, "/e", true));
              on.connect().raw().handshake(shorter);
              watcher.awaitEvent();
            });
    assertThat(seen).contains("event zxid=4 err=0 type=2 state=3 '/e'");
  }

  @Test
  void pingsKeepASessionAlive() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.connect().open(SHORT_TIMEOUT);
              long end = System.nanoTime() + SHORT_TIMEOUT * 1_300_000L;
              Await.until(
                  "the timeout to pass",
                  () -> peer.raw().call(Op.PING, new Out()).err() == 0 && System.nanoTime() > end);
              peer.ping();
            });
    assertThat(seen).contains("op=11 zxid=1 err=0");
  }

  @Test
  void containersGoOnceUsedAndEmptyFromTheInsideOut() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              Peer watcher = on.session();
              for (String path : List.of("/unused", "/outer", "/outer/inner")) {
                peer.send(Calls.create(Op.CREATE_CONTAINER, path, "", Calls.OPEN, 4, 0));
                if (path.endsWith("inner")) {
                  peer.send(Calls.create(path + "/child"));
                }
              }
              peer.send(Calls.setAcl("/", List.of(new Calls.Grant(1, "world", "anyone")), -1));
              watcher.send(
                  Calls.watch(Op.ADD_WATCH, "/", 1), Calls.read(Op.GET_CHILDREN, "/", true));
              peer.send(Calls.delete("/outer/inner/child", -1));
              for (int event = 0; event < 4; event++) {
                watcher.awaitEvent();
              }
              on.note(
                  watcher
                      .raw()
                      .call(Op.GET_CHILDREN, new Out().string("/").bool(false))
                      .in()
                      .strings()
                      .toString());
            });
    assertThat(seen).contains("type=2 state=3 '/outer'", "[unused, zookeeper]");
  }

  @Test
  void aTtlNodeGoesOnlyOnceItIsOldAndHasNoChildren() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              Peer watcher = on.session();
              watcher.send(Calls.watch(Op.ADD_WATCH, "/", 1));
              List<Call> creates =
                  List.of(
                      Calls.create(Op.CREATE_TTL, "/parent", "", Calls.OPEN, 5, 1500),
                      Calls.create("/parent/child"),
                      Calls.create(Op.CREATE_TTL, "/long", "", Calls.OPEN, 6, 3_600_000),
                      Calls.create(Op.CREATE_TTL, "/leaf", "", Calls.OPEN, 5, 1500));
              peer.send(Calls.multi(Op.MULTI, creates));
              for (int event = 0; event < creates.size() + 1; event++) {
                watcher.awaitEvent();
              }
              peer.send(Calls.delete("/parent/child", -1));
              watcher.awaitEvent();
              watcher.awaitEvent();
            });
    assertThat(seen)
        .contains("zxid=4 err=0 type=2 state=3 '/leaf'", "zxid=6 err=0 type=2 state=3 '/parent'");
  }

  @Test
  void theStoreCanReapEveryMillisecond() {
    try (ZkStore store = ZkStore.builder().set("znode.container.checkIntervalMs", "1").start();
        RawClient client = RawClient.connect(store.port())) {
      client.open(60_000);
      client.call(
          Op.CREATE_TTL,
          new Out().raw(Calls.create(Op.CREATE_TTL, "/t", "", Calls.OPEN, 5, 1).body(0)));
      assertThat(store.await(tree -> !tree.exists("/t"), Duration.ofSeconds(30)).zxid())
          .isEqualTo(3);
    }
  }

  @Test
  void aConnectionThatNeverShakesHandsIsClosedAfterTenSeconds() {
    String seen =
        BOTH.same(
            on -> {
              long start = System.nanoTime();
              on.connect().awaitEnd();
              on.note("early " + (System.nanoTime() - start < 9_900_000_000L));
            });
    assertThat(seen).contains("c1 < closed", "early false");
  }
}
