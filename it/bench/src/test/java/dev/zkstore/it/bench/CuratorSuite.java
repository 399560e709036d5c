package dev.zkstore.it.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.EmbeddedZkStore;
import java.nio.file.Path;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** What a user feels: a suite of seeded Curator tests, each with a fresh server, run by JUnit. */
final class CuratorSuite {
  private static final int TESTS = 200;

  /** Relative to the scratch folder, which is the working directory. */
  private static final String SEED = "../seed-10000";

  private CuratorSuite() {}

  @EmbeddedZkStore(seed = SEED)
  static class OnZkStore {
    @RepeatedTest(TESTS)
    void readsAndWrites(ZkStore store) throws Exception {
      exercise(store.connectString());
    }
  }

  static class OnTestingServer {
    @RepeatedTest(TESTS)
    void readsAndWrites(@TempDir Path directory) throws Exception {
      Server server = new RealServer.Curator();
      server.prepare(Path.of(SEED), directory);
      exercise("127.0.0.1:" + server.start());
      server.stop();
    }
  }

  private static void exercise(String connectString) throws Exception {
    try (CuratorFramework client =
        CuratorFrameworkFactory.newClient(connectString, new RetryOneTime(1))) {
      client.start();
      assertEquals(100, client.getData().forPath("/group-7/node-7").length);
      client.create().forPath("/written");
    }
  }

  /** The second argument is the server's class. */
  public static void main(String[] args) {
    long start = System.nanoTime();
    Class<?> suite = args[1].endsWith("OurServer") ? OnZkStore.class : OnTestingServer.class;
    SummaryGeneratingListener results = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectClass(suite)).build(),
            results);
    results.getSummary().getFailures().stream()
        .limit(1)
        .forEach(failure -> failure.getException().printStackTrace());
    Fork.report("200 Curator tests on a 10,000-node seed (s)", (System.nanoTime() - start) / 1e9);
    System.exit(results.getSummary().getTestsSucceededCount() == TESTS ? 0 : 1);
  }
}
