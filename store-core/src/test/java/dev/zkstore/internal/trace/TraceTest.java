package dev.zkstore.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Artifacts;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.traffic.Peer;
import dev.zkstore.internal.traffic.StoreTestBase;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.trace.Step;
import dev.zkstore.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.apache.zookeeper.KeeperException.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The trace's bounds and its file. What goes into it is tested on both engines. */
class TraceTest extends StoreTestBase {
  private static Trace ringAfter(int steps, String path) {
    TraceRing ring = new TraceRing();
    for (int i = 0; i < steps; i++) {
      ring.add(
          new TraceStep(
              ring.nextNumber(),
              Step.Kind.REQUEST,
              0,
              0,
              1,
              1,
              TraceStep.Subject.of(null, path, null),
              0,
              0));
    }
    return ring.snapshot();
  }

  @Test
  void itKeepsTheLatestStepsAndCountsTheRest() {
    Trace trace = ringAfter(40_000, "/a");

    assertThat(trace.steps()).hasSize(32_768);
    assertThat(trace.dropped()).isEqualTo(7_232);
    assertThat(trace.steps().get(0).number()).isEqualTo(7_233);
    assertThat(trace.since(7_000).dropped()).isEqualTo(232);
    assertThat(trace.since(-5).dropped()).isEqualTo(7_232);
    assertThat(trace.since(39_998).steps()).map(Step::number).containsExactly(39_999L, 40_000L);
    assertThat(trace.since(39_998).since(0).dropped()).isZero();
    assertThat(trace.since(50_000).steps()).isEmpty();
  }

  private static Step replyWith(int error) {
    TraceStep.Subject read = TraceStep.Subject.of(Operation.GET_DATA, "/a", null);
    return new TraceStep(1, Step.Kind.REPLY, 0, 0, 1, 1, read, 0, error);
  }

  @Test
  void everyCodeButOkIsAnErrorInTheTraceAndInItsFile() {
    assertThat(Code.values())
        .allSatisfy(
            code -> {
              Trace trace = TraceSteps.of(List.of(replyWith(code.intValue())));

              assertThat(trace.steps().get(0).error().isEmpty()).isEqualTo(code == Code.OK);
              assertThat(TraceFile.parse(TraceFile.format(trace))).isEqualTo(trace);
            });
  }

  @Test
  void anErrorHasZooKeepersNameOrElseShowsItsNumber() {
    assertThat(EnumSet.complementOf(EnumSet.of(ErrorCode.UNKNOWN)))
        .allSatisfy(
            error ->
                assertThat(Code.get(error.code()).name()).isEqualToIgnoringCase(error.toString()));
    assertThat(replyWith(-118)).hasToString("client 1 reply getData /a SessionMoved");
    assertThat(replyWith(-127).error()).contains(ErrorCode.THROTTLED_OP);
    assertThat(replyWith(-999).error()).contains(ErrorCode.UNKNOWN);
    assertThat(replyWith(-999)).hasToString("client 1 reply getData /a error -999");
  }

  @Test
  void longPathsShortenIt() {
    assertThat(ringAfter(100, "x".repeat(1_000_000)).steps()).hasSize(4);
  }

  @Test
  void aResetBeginsItAgainAndACloseLeavesIt() {
    ZkStore store = start(builder());
    session(store).create("/a", 0);
    store.reset();
    session(store);
    store.close();

    assertThat(store.trace().steps())
        .map(step -> step.number() + " " + step)
        .containsExactly("1 client 1 connect", "2 client 1 close by server");
  }

  @Test
  void itsFileGivesTheSameStepsWhateverThePathsHold(@TempDir Path directory) throws IOException {
    ZkStore store = start(builder().dataDir(directory).fault("fail error=NoAuth path='/a b'"));
    Peer peer = session(store);
    for (String path : List.of("/a b", "/tab\t\n\r\\n\\", "/é\u0085\u2028", "")) {
      peer.call(OpCode.EXISTS, read(path, true));
    }
    peer.call(OpCode.MULTI, multiOfCreates("/é\\", "/b"));
    store.close();
    try (Artifacts files = Artifacts.open(directory)) {
      assertThatThrownBy(files::trace).isInstanceOf(UnsupportedFeatureException.class);

      for (Trace trace : List.of(store.trace().since(99), store.trace().since(3), store.trace())) {
        TraceFile.write(directory, trace);
        assertThat(files.trace()).isEqualTo(trace);
      }

      Path file = directory.resolve(TraceFile.NAME);
      Files.write(file, Files.readAllLines(file).subList(0, 5));
      assertThatThrownBy(files::trace).hasMessageContainingAll(file.toString(), "line 6");
    }
  }
}
