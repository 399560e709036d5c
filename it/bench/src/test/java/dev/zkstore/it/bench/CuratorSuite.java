package dev.zkstore.it.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.ZkFaultSweep;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.curator.retry.RetryNTimes;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** What a user feels: Curator tests, each with a fresh server, timed from JUnit's start. */
final class CuratorSuite {
  /** Each names a test method. */
  enum Work {
    SEEDED("200 Curator tests on a 10,000-node seed (s)"),
    EMPTY("200 Curator tests on an empty store (s)"),
    RECONNECTS("50 tests that each lose a connection and go on (s)"),
    SWEEP("a sweep of Curator's lock (s)"),
    FIRST("the first Curator test in a JVM (s)");

    final String label;

    Work(String label) {
      this.label = label;
    }
  }

  /** Relative to the scratch folder, which is the working directory. */
  private static final String SEED = "../seed-10000";

  private CuratorSuite() {}

  static class OnZkStore {
    @RepeatedTest(200)
    @EmbeddedZkStore(seed = SEED)
    void seeded(ZkStore store) throws Exception {
      readAndWrite(store.connectString(), "/group-7/node-7", 100);
    }

    @RepeatedTest(200)
    @EmbeddedZkStore
    void empty(ZkStore store) throws Exception {
      readAndWrite(store.connectString(), "/zookeeper", 0);
    }

    @Test
    @EmbeddedZkStore
    void first(ZkStore store) throws Exception {
      empty(store);
    }

    @RepeatedTest(50)
    @EmbeddedZkStore(quickClients = QuickClients.ALL)
    void reconnects(ZkStore store) throws Exception {
      writeAcross(store.connectString(), store::restart);
    }

    @ZkFaultSweep
    @EmbeddedZkStore
    void sweep(ZkStore store) throws Exception {
      try (CuratorFramework client = connect(store.connectString())) {
        InterProcessMutex lock = new InterProcessMutex(client, "/lock");
        lock.acquire();
        assertEquals(2, store.tree().walk("/lock").count());
        lock.release();
      }
    }
  }

  /** No extension, no files and one start: each test only connects, reads and writes. */
  static class OnOneStore {
    private static final ZkStore STORE = ZkStore.builder().start();

    @RepeatedTest(200)
    void seeded(RepetitionInfo test) throws Exception {
      empty(test);
    }

    @RepeatedTest(200)
    void empty(RepetitionInfo test) throws Exception {
      try (CuratorFramework client = connect(STORE.connectString())) {
        assertEquals(0, client.getData().forPath("/zookeeper").length);
        client.create().forPath("/written-" + test.getCurrentRepetition());
      }
    }
  }

  static class OnTestingServer {
    @AutoClose("stop")
    private final RealServer.Curator server = new RealServer.Curator();

    private String start(Path seed, Path directory) throws Exception {
      server.prepare(seed, directory);
      return "127.0.0.1:" + server.start();
    }

    @RepeatedTest(200)
    void seeded(@TempDir Path directory) throws Exception {
      readAndWrite(start(Path.of(SEED), directory), "/group-7/node-7", 100);
    }

    @RepeatedTest(200)
    void empty(@TempDir Path directory) throws Exception {
      readAndWrite(start(null, directory), "/zookeeper", 0);
    }

    @RepeatedTest(50)
    void reconnects(@TempDir Path directory) throws Exception {
      writeAcross(start(null, directory), server::restart);
    }
  }

  private interface Outage {
    void cause() throws Exception;
  }

  private static CuratorFramework connect(String address) {
    CuratorFramework client = CuratorFrameworkFactory.newClient(address, new RetryNTimes(10, 1));
    client.start();
    return client;
  }

  private static void readAndWrite(String address, String path, int length) throws Exception {
    try (CuratorFramework client = connect(address)) {
      assertEquals(length, client.getData().forPath(path).length);
      client.create().forPath("/written");
    }
  }

  private static void writeAcross(String address, Outage outage) throws Exception {
    try (CuratorFramework client = connect(address)) {
      client.create().forPath("/written");
      outage.cause();
      assertEquals(1, client.setData().forPath("/written").getVersion());
    }
  }

  /** The arguments are a scratch folder, the server's class and the work. */
  public static void main(String[] args) {
    Work work = Work.valueOf(args[2]);
    Class<?> ours =
        System.getProperty("variant", "").equals("shared") ? OnOneStore.class : OnZkStore.class;
    Class<?> suite = args[1].endsWith("OurServer") ? ours : OnTestingServer.class;
    Method test =
        Arrays.stream(suite.getDeclaredMethods())
            .filter(method -> method.getName().equalsIgnoreCase(work.name()))
            .findFirst()
            .orElseThrow();
    long start = System.nanoTime();
    SummaryGeneratingListener results = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectMethod(suite, test)).build(),
            results);
    Fork.report(work.label, (System.nanoTime() - start) / 1e9);
    TestExecutionSummary summary = results.getSummary();
    summary.getFailures().stream()
        .limit(1)
        .forEach(first -> first.getException().printStackTrace());
    long passed = summary.getTestsSucceededCount();
    System.exit(passed > 0 && passed == summary.getTestsFoundCount() ? 0 : 1);
  }
}
