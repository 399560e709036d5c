package dev.zkstore.it.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.model.OpType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventFaultsTest extends StoreTestBase {
  @Test
  void anExpiryIsCompleteWhenTheCallReturns() {
    ZkStore store = start(builder());
    Peer owner = session(store);
    Peer watcher = session(store);
    owner.create("/leader", EPHEMERAL);
    watcher.client().call(Op.EXISTS, read("/leader", true));

    store.faults().expireSession(store.faults().ownerOf("/leader"));

    assertThat(store.tree().exists("/leader")).isFalse();
    assertThat(store.watches()).isEmpty();
    assertThat(watcher.client().read().in().i32()).as("NodeDeleted").isEqualTo(2);
    assertThat(owner.client().read()).isNull();
    assertThat(reattach(store, owner).session().expired()).isTrue();
  }

  @Test
  void anUnknownSessionOrOwnerIsAnError() {
    ZkStore store = start(builder().node("/a", ""));
    long open = session(store).id();
    assertThatThrownBy(() -> store.faults().expireSession(5))
        .hasMessageContaining("not open")
        .hasMessageContaining(Long.toHexString(open));
    assertThatThrownBy(() -> store.faults().expireSession(0)).hasMessageContaining("not open");
    assertThatThrownBy(() -> store.faults().ownerOf("/a"))
        .hasMessageContaining("is a persistent node");
  }

  @Test
  void aDisconnectDropsOneConnectionAndKeepsItsSession() {
    ZkStore store = start(builder());
    Peer dropped = session(store);
    Peer other = session(store);
    store.faults().disconnect(dropped.id());

    assertThat(dropped.client().read()).isNull();
    other.ping();
    assertThat(reattach(store, dropped).id()).isEqualTo(dropped.id());
  }

  @Test
  void aChainLosesTheReplyAndThenExpiresThatSession() {
    ZkStore store = start(builder().fault("lose-reply op=create then=expire-session"));
    Peer peer = session(store);
    peer.client().send(1, Op.CREATE, create("/lock", EPHEMERAL).bytes());

    assertThat(peer.client().read()).isNull();
    assertThat(store.log())
        .map(txn -> txn.op().type())
        .containsExactly(OpType.CREATE_SESSION, OpType.CREATE, OpType.CLOSE_SESSION);
  }

  @Test
  void aPartitionIsSilentUntilItHeals() throws IOException {
    ZkStore store = start(builder());
    Peer cut = session(store);
    Peer other = session(store);
    FaultRule partition = store.faults().inject("partition op=create path=/late");
    cut.client().send(7, Op.CREATE, create("/late", 0).bytes());
    partition.awaitFired(1, Await.DEADLINE);
    other.create("/meanwhile", 0);

    assertThat(store.tree().exists("/late")).isFalse();
    assertThat(cut.client().socket().getInputStream().available()).isZero();
    partition.release();
    assertThat(cut.client().read())
        .extracting(RawClient.Reply::xid, RawClient.Reply::err)
        .containsExactly(7, 0);
    assertThat(partition.timesFired()).isOne();
  }

  @Test
  void aCutOffSessionExpiresAndLearnsOfItOnlyAfterTheHeal() throws IOException {
    ZkStore store = start(builder());
    Peer cut = session(store);
    Peer other = session(store);
    cut.create("/mine", EPHEMERAL);
    FaultRule partition = store.faults().partition(cut.id());
    RawClient retry = connect(store);
    retry.writeFrame(RawClient.hello(0, TIMEOUT, cut.id(), cut.session().password()).bytes());
    other.ping();
    other.ping();

    store.clock().advance(Duration.ofMillis(TIMEOUT + 1));

    assertThat(store.tree().exists("/mine")).isFalse();
    assertThat(retry.socket().getInputStream().available()).isZero();
    partition.release();
    assertThat(retry.readSession().expired()).isTrue();
    assertThat(cut.client().read()).isNull();
    other.ping();
  }

  @Test
  void aReadOnlyServerServesOnlyReadsToClientsThatAllowIt() {
    ZkStore store = start(builder().node("/a", ""));
    Peer writer = session(store);
    FaultRule readOnly = store.faults().readOnly();
    long zxid = store.tree().zxid();

    assertThat(writer.client().read()).isNull();
    assertThat(connect(store).handshake(RawClient.hello(0, TIMEOUT, 0, null).bool(false))).isNull();
    RawClient reader = connect(store);
    assertThat(reader.handshake(RawClient.hello(0, TIMEOUT, 0, null).bool(true)).readOnly())
        .isTrue();
    assertThat(reader.call(Op.GET_DATA, read("/a", false)).err()).isZero();
    assertThat(reader.create("/b", null, 0).err()).isEqualTo(-119);
    assertThat(reader.call(Op.SYNC, new Out().string("/")).err()).isEqualTo(-119);
    assertThat(RawClient.word(store.port(), "isro")).isEqualTo("ro");
    store.clock().advance(Duration.ofHours(1));
    assertThat(store.tree().zxid()).isEqualTo(zxid);

    readOnly.release();
    assertThat(reader.read()).isNull();
    reattach(store, writer).create("/b", 0);
  }

  @ParameterizedTest
  @CsvSource({
    "crash, true, true",
    "crash, false, true",
    "power-loss, true, false",
    "power-loss, false, false"
  })
  void acknowledgedWritesSurviveACrash(
      String event, boolean keepFiles, boolean unansweredSurvives, @TempDir Path directory) {
    ZkStore store = start(keepFiles ? builder().dataDir(directory) : builder().node("/seeded", ""));
    Peer peer = session(store);
    peer.create("/acknowledged", EPHEMERAL);
    store.faults().inject("lose-reply path=/unanswered then=" + event);
    peer.client().send(1, Op.CREATE, create("/unanswered", 0).bytes());

    assertThat(peer.client().read()).isNull();
    reattach(store, peer).create("/later", 0);
    assertThat(store.faults().ownerOf("/acknowledged")).isEqualTo(peer.id());
    assertThat(store.tree().exists("/unanswered")).isEqualTo(unansweredSurvives);
    assertThat(store.log().writes()).hasSize(unansweredSurvives ? 3 : 2);
  }
}
