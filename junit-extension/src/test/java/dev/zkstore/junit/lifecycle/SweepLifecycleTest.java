package dev.zkstore.junit.lifecycle;

import static dev.zkstore.junit.ZkFaultSweep.Kind.LOSE_REQUEST;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.platform.engine.TestExecutionResult.Status.ABORTED;
import static org.junit.platform.engine.TestExecutionResult.Status.FAILED;
import static org.junit.platform.engine.TestExecutionResult.Status.SUCCESSFUL;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.Check;
import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.Scope;
import dev.zkstore.junit.SweepRun;
import dev.zkstore.junit.ZkFaultSweep;
import dev.zkstore.junit.ZkFaultSweep.From;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import org.apache.zookeeper.KeeperException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SweepLifecycleTest extends Launching {
  private static final String SECOND = "[3] lose-request at create /job-* #2";

  @EmbeddedZkStore(openSessions = Check.IGNORE)
  abstract static class Base {
    @BeforeEach
    void setUp(ZkStore store) throws Exception {
      create(store, "/set-up");
    }

    static void createTwoJobs(ZkStore store) throws Exception {
      create(store, "/job-" + UUID.randomUUID());
      create(store, "/job-" + UUID.randomUUID());
    }
  }

  static class NoRetryCase extends Base {
    @ZkFaultSweep(faults = LOSE_REQUEST)
    void test(ZkStore store) throws Exception {
      createTwoJobs(store);
    }
  }

  @Test
  void eachWriteGetsANamedRunWithItsOwnFilesEvenInAParallelBuild() {
    launch.inParallel().run(NoRetryCase.class);
    assertEquals(List.of("[1] clean run"), launch.names(SUCCESSFUL));
    assertEquals(List.of("[2] lose-request at create /job-*", SECOND), launch.names(FAILED));
    assertEquals(
        List.of("test-1", "test-2", "test-3", "test.sweep"),
        Launch.list(launch.folder(NoRetryCase.class)));
    Launch.assertMentions(
        launch.thrown(FAILED).get(1).getSuppressed()[0].getMessage(), "-Dzkstore.sweepRun=3");
  }

  @Test
  void oneRunCanBeRepeatedAlone() throws IOException {
    launch.with("zkstore.sweepRun", "3").run(NoRetryCase.class);
    assertEquals(List.of(SECOND), launch.names(FAILED));

    String id = launch.uniqueIdOf(SECOND);
    launch.with("zkstore.sweepRun", "").run(selectUniqueId(id)).failsWith("ConnectionLoss");
    assertEquals(List.of(), launch.names(SUCCESSFUL));

    Files.delete(launch.folder(NoRetryCase.class).resolve("test.sweep"));
    launch.run(selectUniqueId(id)).failsWith("Run the whole sweep once");
  }

  static class OlderRuleCase extends Base {
    @ZkFaultSweep(faults = LOSE_REQUEST, from = From.BEGIN)
    void test(ZkStore store, SweepRun run) throws Exception {
      store.faults().inject("fail error=NoAuth path=/job-* times=1");
      run.begin();
      assertThrows(KeeperException.NoAuthException.class, () -> create(store, "/job-0000"));
      createTwoJobs(store);
    }
  }

  @Test
  void aWriteThatAnOlderRuleTakesCostsNoLaterWriteItsRun() {
    launch.run(OlderRuleCase.class);
    assertEquals(
        List.of(SECOND.replace("[3]", "[2]"), SECOND.replace("#2", "#3")), launch.names(FAILED));
  }

  static class LimitCase extends Base {
    @ZkFaultSweep(from = From.BEFORE_EACH, maxRuns = 1)
    void test(ZkStore store) throws Exception {
      createTwoJobs(store);
    }
  }

  @Test
  void setUpCanBeSweptAndTheLimitIsShown() {
    launch.run(LimitCase.class);
    assertEquals(List.of("[2] lose-reply at create /set-up"), launch.names(FAILED));
    assertEquals(List.of("[3] limit reached: 1 of 9 faults tried"), launch.skipped());
  }

  static class VanishingCase extends Base {
    @ZkFaultSweep(faults = LOSE_REQUEST, from = From.BEGIN)
    void test(ZkStore store, SweepRun run) throws Exception {
      create(store, "/before");
      run.begin();
      create(store, run.fault().isEmpty() ? "/first" : "/other");
      run.end();
      create(store, "/after");
    }
  }

  @Test
  void aWriteThatDoesNotRecurIsAbortedAndNeverPasses() {
    launch.run(VanishingCase.class).passes(1);
    assertEquals(List.of("[2] lose-request at create /first"), launch.names(ABORTED));
    Launch.assertMentions(launch.thrown(ABORTED).toString(), "did not recur");
  }

  static class BrokenCase extends Base {
    @ZkFaultSweep
    void test() {
      fail("on purpose");
    }
  }

  @Test
  void noFaultIsTriedAfterAFailedCleanRun() {
    launch.run(BrokenCase.class).failsWith("on purpose");
    assertEquals(List.of("[2] no faults tried"), launch.skipped());
  }

  static class NoWritesCase extends Base {
    @ZkFaultSweep(paths = "/typo/**")
    void test(ZkStore store) throws Exception {
      create(store, "/a");
    }
  }

  static class NeverBegunCase extends Base {
    @ZkFaultSweep(from = From.BEGIN)
    void test() {}
  }

  static class HiddenRuleCase extends Base {
    @ZkFaultSweep
    void test(ZkStore store) throws Exception {
      store.faults().inject("lose-reply op=create");
      create(store, "/a");
    }
  }

  @EmbeddedZkStore(scope = Scope.CLASS)
  static class SharedCase {
    @ZkFaultSweep
    void test() {}
  }

  @Test
  void aSweepThatCouldTestNothingFails() {
    launch.run(NoWritesCase.class).failsWith("has nothing to sweep");
    launch.run(NeverBegunCase.class).failsWith("begin() was not called");
    launch.run(HiddenRuleCase.class).failsWith("hides the rule \"lose-reply op=create\"");
    launch.run(SharedCase.class).failsWith("needs a fresh store for each run");
  }
}
