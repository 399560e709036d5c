package dev.zkstore.it.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.RawClient;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that meet each other, a store's life cycle, or a client that has just gone. */
class CombinedFaultsTest extends StoreTestBase {
  @ParameterizedTest
  @ValueSource(strings = {"disconnect", "crash", "power-loss", "read-only", "expire-session"})
  void anEventCountsAsFiredBeforeItsClientSeesTheClose(String event) {
    ZkStore store = start(builder());
    for (int i = 0; i < 20; i++) {
      RawClient client = session(store).client();
      try (FaultRule rule = store.faults().inject(event + " op=create")) {
        client.send(1, Op.CREATE, create("/a", 0).bytes());

        assertThat(client.read()).isNull();
        assertThat(rule.timesFired()).isOne();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"crash", "read-only", "expire-session"})
  void aPartitionHidesAnEventUntilItsOwnHeal(String event) throws IOException {
    ZkStore store = start(builder());
    Peer cut = session(store);
    FaultRule unrelated = store.faults().partition(session(store).id());
    FaultRule partition = store.faults().partition(cut.id());

    store.faults().inject(event);
    unrelated.release();

    assertSilent(store, cut);
    partition.release();
    assertThat(cut.client().read()).isNull();
  }

  @Test
  void aDisconnectClosesEvenACutOffConnection() {
    ZkStore store = start(builder());
    Peer peer = session(store);
    store.faults().inject("partition then=disconnect");
    assertThat(peer.client().read()).isNull();
  }

  @Test
  void aHeldReplyOutlastsAnExpiryAndAPartition() throws IOException {
    ZkStore store = start(builder());
    Peer peer = session(store);
    FaultRule hold = store.faults().inject("hold op=create");
    peer.client().send(1, Op.CREATE, create("/lock", EPHEMERAL).bytes());
    hold.awaitFired(1, Await.DEADLINE);
    FaultRule partition = store.faults().partition(peer.id());
    store.clock().advance(Duration.ofMillis(TIMEOUT + 1));
    hold.release();

    assertThat(store.tree().exists("/lock")).isFalse();
    assertSilent(store, peer);
    partition.release();
    assertThat(peer.client().read().xid()).isOne();
    assertThat(peer.client().read()).isNull();
  }

  @Test
  void aRestartKeepsRulesAndAResetEndsThem() {
    ZkStore store = start(builder());
    Peer old = session(store);
    store.faults().readOnly();
    store.restart();
    assertThat(RawClient.word(store.port(), "isro")).isEqualTo("ro");
    FaultRule partition = store.faults().partition();
    store.stop();

    store.reset();

    session(store).create("/a", 0);
    partition.release();
    assertThat(reattach(store, old).session().expired()).isTrue();
  }

  @Test
  void aSessionCanExpireWhileTheStoreIsStoppedAndACrashBootsIt() {
    ZkStore store = start(builder());
    Peer peer = session(store);
    peer.create("/mine", EPHEMERAL);
    store.stop();
    store.faults().expireSession(peer.id());
    store.faults().crash();

    assertThat(reattach(store, peer).session().expired()).isTrue();
    assertThat(store.tree().exists("/mine")).isFalse();
  }

  @Test
  void aReadOnlyClientNeverHearsOfAChange() {
    ZkStore store = start(builder());
    Peer owner = session(store);
    owner.create("/leader", EPHEMERAL);
    store.faults().readOnly();
    RawClient reader = connect(store);
    reader.handshake(RawClient.hello(0, TIMEOUT, 0, null).bool(true));
    reader.call(Op.EXISTS, read("/leader", true));

    store.faults().expireSession(owner.id());

    assertThat(store.tree().exists("/leader")).isFalse();
    assertThat(reader.read()).isNull();
  }

  @Test
  void aBuildersEventHasFiredWhenTheStoreHasStarted() {
    ZkStore store = start(builder().fault("read-only"));
    assertThat(store.faults().rules().get(0).timesFired()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"disconnect", "expire-session times=1", "crash"})
  void aBuildersEventThatNoClientCouldMeetIsRefused(String event) {
    assertThatThrownBy(builder().fault(event)::start).hasMessageContaining("before any client");
  }

  @Test
  void anEventWithoutARequestCannotRepeat() {
    ZkStore store = start(builder());
    assertThatThrownBy(() -> store.faults().inject("disconnect times=3"))
        .hasMessageContaining("happens once");
  }

  @Test
  void aJumpSeesThatAClientHasJustGone() {
    ZkStore store = start(builder());
    for (int i = 0; i < 200; i++) {
      Peer peer = session(store);
      store.watches();
      peer.client().close();
      store.clock().advance(Duration.ofMillis(TIMEOUT + 1));
      assertThat(store.sessions()).isEmpty();
    }
  }

  @Test
  void aLongAnswerReachesAClientThatHasShutItsHalf() throws IOException {
    ZkStore store = start(builder());
    Peer watcher = session(store);
    for (int i = 0; i < 32; i++) {
      watcher.client().call(Op.EXISTS, read("/" + i + "x".repeat(500_000), true));
    }
    RawClient netcat = connect(store);
    netcat.write("wchc".getBytes(UTF_8));
    netcat.socket().shutdownOutput();
    for (int i = 0; i < 3; i++) {
      watcher.ping();
    }

    assertThat(netcat.socket().getInputStream().readAllBytes().length).isGreaterThan(16_000_000);
  }

  /** Neither a byte nor a close has come, although the server has had another turn. */
  private static void assertSilent(ZkStore store, Peer peer) throws IOException {
    store.watches();
    peer.client().socket().setSoTimeout(50);
    assertThatThrownBy(peer.client().socket().getInputStream()::read)
        .isInstanceOf(SocketTimeoutException.class);
    peer.client().socket().setSoTimeout((int) Await.DEADLINE.toMillis());
  }
}
