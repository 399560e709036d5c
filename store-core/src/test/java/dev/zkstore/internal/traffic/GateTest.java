package dev.zkstore.internal.traffic;

import static dev.zkstore.internal.traffic.Policy.Verdict.CUT;
import static dev.zkstore.internal.traffic.Policy.Verdict.PASS;
import static dev.zkstore.internal.traffic.Policy.Verdict.WAIT;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.Action;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.internal.engine.GatedStore;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.trace.Step;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a policy can do at the gate. What needs both engines is in the conformance tests. */
class GateTest extends StoreTestBase {
  private final ZkStore store = start(builder());
  private final Gate gate = ((GatedStore) store).gate();

  private void install(Policy policy) {
    gate.execute(() -> gate.setPolicy(policy));
  }

  /** Gives the first frame that fits this verdict. */
  private CompletableFuture<Frame> once(Predicate<Frame> fits, Policy.Verdict verdict) {
    CompletableFuture<Frame> caught = new CompletableFuture<>();
    install(frame -> fits.test(frame) && caught.complete(frame) ? verdict : PASS);
    return caught;
  }

  private static Frame await(CompletableFuture<Frame> caught) {
    return caught.orTimeout(DEADLINE.toSeconds(), SECONDS).join();
  }

  @Test
  void aPolicySeesEachFrameOnceAndNoPing() {
    List<String> seen = new CopyOnWriteArrayList<>();
    install(
        frame -> {
          seen.add(
              frame.client()
                  + " "
                  + frame.kind()
                  + " "
                  + frame.operation()
                  + " "
                  + frame.path()
                  + " "
                  + frame.error());
          return PASS;
        });
    Peer peer = session(store);
    peer.ping();
    peer.call(OpCode.EXISTS, read("/a", true));
    store.put("/a", "");

    assertThat(seen)
        .containsExactly(
            "1 HANDSHAKE null  null",
            "1 REQUEST exists /a null",
            "1 REPLY exists /a NoNode",
            "1 EVENT null /a null");
  }

  @ParameterizedTest
  @EnumSource(names = {"REQUEST", "REPLY"})
  void aFrameThatWaitsKeepsItsPlaceAndHoldsNoOtherClient(Frame.Kind kind) throws IOException {
    Peer peer = session(store);
    CompletableFuture<Frame> caught = once(frame -> frame.kind() == kind, WAIT);
    peer.send(1, OpCode.CREATE, create("/first", 0));
    peer.send(2, OpCode.CREATE, create("/second", 0));
    Frame frame = await(caught);
    session(store).create("/other", 0);

    peer.assertSilent();
    assertThat(store.tree().exists("/second")).isEqualTo(kind == Frame.Kind.REPLY);
    gate.execute(frame::release);
    assertThat(List.of(peer.read().xid(), peer.read().xid())).containsExactly(1, 2);
  }

  @Test
  void aNewPolicyReleasesWhatTheLastOneHeldButNotWhatARuleHolds() throws IOException {
    Peer stalled = session(store);
    Peer held = session(store);
    FaultRule hold = store.faults().inject("hold path=/held");
    CompletableFuture<Frame> caught = once(frame -> frame.path().equals("/stalled"), WAIT);
    stalled.send(1, OpCode.CREATE, create("/stalled", 0));
    held.send(1, OpCode.CREATE, create("/held", 0));
    await(caught);
    hold.awaitFired(1, DEADLINE);

    gate.execute(() -> gate.setPolicy(null));

    assertThat(stalled.read().err()).isZero();
    held.assertSilent();
  }

  @Test
  void aCutAtAnEventLetsEarlierOutputLeaveAndTracesNoEvent() {
    Peer peer = session(store);
    peer.call(OpCode.EXISTS, read("/a", true));
    once(frame -> frame.kind() == Frame.Kind.EVENT, CUT);
    peer.send(7, OpCode.EXISTS, read("/", false));
    peer.send(8, OpCode.CREATE, create("/a", 0));

    assertThat(peer.read().xid()).isEqualTo(7);
    assertThat(peer.read()).isNull();
    assertThat(store.tree().exists("/a")).isTrue();
    assertThat(store.trace().events()).isEmpty();
  }

  @Test
  void aFrameThatWaitsLearnsThatItsClientHasGone() throws IOException {
    Peer peer = session(store);
    CompletableFuture<Frame> over = new CompletableFuture<>();
    install(
        frame -> {
          frame.afterwards(() -> over.complete(frame));
          return WAIT;
        });
    peer.send(1, OpCode.CREATE, create("/a", 0));
    peer.close();

    assertThat(gate.call(await(over)::isClosed)).isTrue();
    assertThat(store.tree().exists("/a")).isFalse();
  }

  @Test
  void whatAPolicyCausesAtAReplyIsCommittedBeforeAnyoneHearsOfIt() {
    Peer owner = session(store);
    Peer watcher = session(store);
    owner.create("/leader", EPHEMERAL);
    install(
        frame -> {
          if (frame.kind() == Frame.Kind.REPLY) {
            gate.cause(Action.Event.EXPIRE_SESSION, gate.sessionOf(1));
          }
          return PASS;
        });

    assertThat(watcher.call(OpCode.EXISTS, read("/leader", true)).err()).isZero();
    assertThat(watcher.read().xid()).isEqualTo(OpCode.NOTIFICATION_XID);
    assertThat(store.tree().exists("/leader")).isFalse();
    assertThat(gate.call(gate::clients)).containsExactly(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"CUT", "LOSE_REPLY"})
  void aClientWhoseFirstHandshakeIsLostKeepsItsNumber(Policy.Verdict verdict) {
    once(frame -> true, verdict);
    assertThat(connect(store).hello(0, TIMEOUT, false).isAnswered()).isFalse();
    session(store);

    assertThat(store.trace().steps()).map(Step::toString).containsExactly("client 1 connect");
    assertThat(store.sessions()).hasSize(verdict == CUT ? 1 : 2);
  }

  @Test
  void theReaperRunsWhenAsked() {
    Peer peer = session(store);
    peer.call(OpCode.CREATE_CONTAINER, create("/c", 4));
    store.put("/c/child", "");
    store.delete("/c/child");

    gate.execute(gate::reap);

    assertThat(store.tree().exists("/c")).isFalse();
  }

  @Test
  void itSaysWhomItWouldAdmit() {
    Peer cut = session(store);
    try (FaultRule partition = store.faults().partition(cut.id())) {
      assertThat(List.of(gate.admits(cut.id(), false), gate.admits(0, false)))
          .containsExactly(false, true);
    }
    try (FaultRule readOnly = store.faults().readOnly()) {
      assertThat(List.of(gate.admits(0, false), gate.admits(0, true))).containsExactly(false, true);
    }
    store.stop();
    assertThat(gate.admits(0, true)).isFalse();
    store.restart();
    assertThat(gate.admits(cut.id(), false)).isTrue();
    store.close();
    assertThatThrownBy(() -> gate.admits(0, true)).hasMessage("The store is closed");
  }

  @Test
  void aLongAnswerReachesAClientThatHasShutItsHalf() throws IOException {
    Peer watcher = session(store);
    for (int i = 0; i < 32; i++) {
      watcher.call(OpCode.EXISTS, read("/" + i + "x".repeat(500_000), true));
    }
    Peer netcat = connect(store);
    netcat.write(new byte[] {'w', 'c', 'h', 'c'});
    netcat.socket.shutdownOutput();
    for (int i = 0; i < 3; i++) {
      watcher.ping();
    }

    assertThat(netcat.socket.getInputStream().readAllBytes().length).isGreaterThan(16_000_000);
  }
}
