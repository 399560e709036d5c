package dev.zkstore.it.apache;

import static dev.zkstore.assertj.ZkAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.ZkFaultSweep;
import java.time.Duration;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;
import org.junit.platform.testkit.engine.Events;

/** Tests that name no engine, run on real ZooKeeper by the switch alone. */
class SwitchTest {
  @EmbeddedZkStore(nodes = "/queue=")
  static class NaiveCase {
    @ZkFaultSweep
    void enqueuesOnce(ZkStore store) throws Exception {
      assertThat(store.ensemble().members()).hasSize(1);
      try (CuratorFramework curator = Clients.curator(store.connectString())) {
        curator.create().withMode(CreateMode.PERSISTENT_SEQUENTIAL).forPath("/queue/job-");
      }

      assertThat(store).writes().containsOnce("create /queue/job-*");
    }
  }

  @EmbeddedZkStore
  static class ClockCase {
    @Test
    void movesTime(ZkStore store) {
      store.clock().advance(Duration.ofHours(1));
    }
  }

  private static Events run(Class<?> tests) {
    return EngineTestKit.engine("junit-jupiter")
        .configurationParameter("zkstore.engine", "apache")
        .selectors(selectClass(tests))
        .execute()
        .testEvents();
  }

  private static Throwable thrown(Event event) {
    return event.getRequiredPayload(TestExecutionResult.class).getThrowable().orElseThrow();
  }

  @Test
  void theSweepFindsTheRetriedSequentialCreate() {
    Events events = run(NaiveCase.class);

    assertThat(events.failed().list())
        .singleElement()
        .satisfies(
            failed -> {
              assertThat(failed.getTestDescriptor().getDisplayName())
                  .isEqualTo("[2] lose-reply at create /queue/job-");
              assertThat(thrown(failed)).hasMessageContaining("/queue/job-0000000001");
            });
    assertThat(events.succeeded().count()).isEqualTo(3);
  }

  @Test
  void aTestThatMovesTheClockIsAbortedWithTheReason() {
    assertThat(run(ClockCase.class).aborted().map(SwitchTest::thrown))
        .singleElement()
        .asString()
        .contains("apache engine cannot advance the clock");
  }
}
