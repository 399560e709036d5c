package dev.zkstore.it.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Artifacts;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.fault.Firing;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.In;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.model.Txn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestFaultsTest extends StoreTestBase {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLostReplyCommitsOnceAHundredTimesInAHundred(boolean inMulti) {
    ZkStore store = start(builder().node("/q", ""));
    Peer peer = session(store);
    for (int i = 0; i < 100; i++) {
      FaultRule rule = store.faults().inject("lose-reply op=create path=/q/** times=1");
      peer.create("/other" + i, 0);
      String path = "/q/item" + i;
      peer.client()
          .send(
              1,
              inMulti ? Op.MULTI : Op.CREATE,
              (inMulti ? multiOfCreates("/m" + i, path) : create(path, 0)).bytes());

      assertThat(peer.client().read()).isNull();
      assertThat(rule.timesFired()).isOne();
      assertThat(store.log().writes()).filteredOn(write -> write.path().equals(path)).hasSize(1);
      peer = reattach(store, peer);
      assertThat(peer.client().create(path, null, 0).err()).isEqualTo(-110);
    }
  }

  @Test
  void aLostRequestCommitsNothingButEarlierRepliesArrive() {
    ZkStore store = start(builder().fault("lose-request path=/b"));
    RawClient client = session(store).client();
    client.send(1, Op.CREATE, create("/a", 0).bytes());
    client.send(2, Op.CREATE, create("/b", 0).bytes());

    assertThat(client.read().xid()).isOne();
    assertThat(client.read()).isNull();
    assertThat(store.log().writes()).map(String::valueOf).containsExactly("create /a");
  }

  @Test
  void aForcedErrorTakesAZxidAndChangesNothing() {
    ZkStore store = start(builder().fault("fail error=NoAuth op=create times=1"));
    Peer peer = session(store);

    RawClient.Reply reply = peer.client().create("/a", null, 0);

    assertThat(reply.err()).isEqualTo(-102);
    assertThat(store.log().stream().filter(Txn::failed).map(Txn::zxid))
        .containsExactly(reply.zxid());
    peer.create("/a", 0);
  }

  @Test
  void aForcedErrorFailsTheMatchingOperationOfAMulti() {
    ZkStore store = start(builder().fault("fail error=NodeExists path=/b"));

    In results = session(store).client().call(Op.MULTI, multiOfCreates("/a", "/b", "/c")).in();

    List<Integer> errors = new ArrayList<>();
    while (results.i32() == -1 && !results.bool()) {
      results.i32();
      errors.add(results.i32());
    }
    assertThat(errors).containsExactly(0, -110, -2);
    assertThat(store.tree().exists("/a")).isFalse();
  }

  @Test
  void aForcedErrorPassesOverRequestsThatCannotGiveIt() {
    ZkStore store = start(builder().node("/a", "").fault("fail error=NodeExists"));
    assertThat(session(store).client().call(Op.GET_DATA, read("/a", false)).err()).isZero();
  }

  @Test
  void aHeldReplyKeepsItsConnectionsOrderAndHoldsNoOther() throws IOException {
    ZkStore store = start(builder());
    FaultRule rule = store.faults().inject("hold path=/held");
    RawClient client = session(store).client();
    client.send(1, Op.CREATE, create("/held", 0).bytes());
    client.send(2, Op.CREATE, create("/behind", 0).bytes());
    store.await(tree -> tree.exists("/behind"), Await.DEADLINE);
    session(store).create("/elsewhere", 0);

    assertThat(client.socket().getInputStream().available()).isZero();
    rule.release();
    assertThat(List.of(client.read().xid(), client.read().xid())).containsExactly(1, 2);
  }

  @Test
  void aDelayedReplyComesByItselfAndNoSooner() {
    ZkStore store = start(builder().fault("delay by=200ms op=create"));
    Peer peer = session(store);
    long start = System.nanoTime();
    peer.create("/a", 0);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(200));
  }

  @Test
  void afterTimesAndSessionSelect() {
    ZkStore store = start(builder());
    Peer chosen = session(store);
    Peer other = session(store);
    store.faults().inject("fail error=NoAuth after=2 times=2 session=" + chosen.id());

    assertThat(failures(other, 6)).isEmpty();
    assertThat(failures(chosen, 6)).containsExactly(2, 3);
  }

  @Test
  void aSeededProbabilityRepeatsItself() {
    String rule = "fail error=NoAuth probability=0.3 seed=";
    List<Integer> first = failures(session(start(builder().fault(rule + 1))), 200);

    assertThat(first).hasSizeBetween(35, 85);
    assertThat(failures(session(start(builder().fault(rule + 1))), 200)).isEqualTo(first);
    assertThat(failures(session(start(builder().fault(rule + 2))), 200)).isNotEqualTo(first);
  }

  @Test
  void aRemovedRuleFiresNoMoreAndAWaitForItTimesOut() {
    ZkStore store = start(builder());
    FaultRule rule = store.faults().inject("fail error=NoAuth");
    Peer peer = session(store);
    assertThat(failures(peer, 1)).hasSize(1);
    rule.awaitFired(1, Await.DEADLINE);
    rule.remove();

    assertThat(failures(peer, 3)).isEmpty();
    assertThatThrownBy(() -> rule.awaitFired(2, Duration.ofMillis(1)))
        .hasMessageContaining("fired 1 of 2 times");
  }

  @Test
  void firingsAreKeptBesideTheZooKeeperFiles(@TempDir Path directory) {
    ZkStore store = start(builder().dataDir(directory).fault("fail error=NoAuth path='/a b'"));
    Peer peer = session(store);
    peer.client().create("/a b", null, 0);
    store.close();

    Firing expected =
        new Firing(
            1,
            NOON.toEpochMilli(),
            peer.id(),
            store.faults().rules().get(0).fault(),
            "create /a b");
    try (Artifacts files = Artifacts.open(directory)) {
      assertThat(files.firedFaults()).containsExactly(expected).isEqualTo(store.firedFaults());
    }
    assertThat(directory.resolve("version-2").toFile().list())
        .allMatch(name -> name.matches("(log|snapshot)\\.\\p{XDigit}+"));
  }

  private static List<Integer> failures(Peer peer, int reads) {
    List<Integer> failed = new ArrayList<>();
    for (int i = 0; i < reads; i++) {
      if (peer.client().call(Op.EXISTS, read("/", false)).err() != 0) {
        failed.add(i);
      }
    }
    return failed;
  }
}
