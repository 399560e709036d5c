package dev.zkstore.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.assertj.ZkAssertions;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.tools.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.PathChildrenCache;
import org.apache.curator.framework.recipes.cache.TreeCache;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.curator.framework.recipes.shared.SharedCount;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.Watcher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report's warning, on the traffic of real clients. */
class UnheardChangesTest {
  @EmbeddedZkStore(nodes = "/app/db=0", quickClients = QuickClients.ALL)
  ZkStore store;

  @TempDir Path folder;
  private final List<CuratorFramework> clients = new ArrayList<>();

  private CuratorFramework connect() throws Exception {
    CuratorFramework client =
        CuratorFrameworkFactory.newClient(store.connectString(), new RetryNTimes(1000, 10));
    clients.add(client);
    client.start();
    client.blockUntilConnected();
    return client;
  }

  @AfterEach
  void close() {
    clients.forEach(CuratorFramework::close);
  }

  private List<String> warnings() throws IOException {
    Path html = folder.resolve("report.html");
    Report.write(store, "a test", null, html);
    return Pattern.compile("did not hear of [^\"]*set again")
        .matcher(Files.readString(html))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @Test
  void aWatchThatIsNeverSetAgainIsPointedOut() throws Exception {
    CuratorFramework watcher = connect();
    CuratorFramework writer = connect();
    watcher.getData().usingWatcher((Watcher) event -> {}).forPath("/app/db");
    writer.setData().forPath("/app/db");
    watcher.getData().forPath("/app/db");
    assertThat(warnings()).isEmpty();

    writer.setData().forPath("/app/db");
    close();

    assertThat(warnings()).singleElement().asString().contains("data watch on /app/db fired");
  }

  @Test
  void aWatchThatEndedWithItsSessionIsPointedOut() throws Exception {
    CuratorFramework watcher = connect();
    CuratorFramework writer = connect();
    watcher.getChildren().usingWatcher((Watcher) event -> {}).forPath("/app");
    store.faults().expireSession(session(watcher));
    ZkAssertions.assertThat(store).eventually("it is back", tree -> tree.sessions().size() == 2);

    writer.create().forPath("/app/new");

    assertThat(warnings()).singleElement().asString().contains("/app was lost with its session");
  }

  @Test
  @SuppressWarnings("deprecation")
  void curatorsCachesRaiseNoAlarmThroughFaults() throws Exception {
    CuratorFramework writer = connect();
    CuratorCache cache = CuratorCache.build(connect(), "/app");
    TreeCache tree = new TreeCache(connect(), "/app");
    PathChildrenCache children = new PathChildrenCache(connect(), "/app", true);
    SharedCount count = new SharedCount(connect(), "/count", 0);
    cache.start();
    tree.start();
    children.start();
    count.start();

    for (int round = 1; round <= 6; round++) {
      for (CuratorFramework reader :
          round % 3 == 0 ? clients.subList(1, 5) : clients.subList(0, 0)) {
        store
            .faults()
            .inject((round == 3 ? "disconnect" : "expire-session") + " session=" + session(reader));
      }
      byte[] value = String.valueOf(round).getBytes(UTF_8);
      writer.create().forPath("/app/brief");
      writer.setData().forPath("/app/brief", value);
      writer.delete().forPath("/app/brief");
      writer.setData().forPath("/count", new byte[] {0, 0, 0, (byte) round});
      writer.setData().forPath("/app/db", value);
      int expected = round;
      ZkAssertions.assertThat(store)
          .eventuallySatisfies(
              unused -> {
                assertThat(cache.get("/app/db").map(node -> node.getData())).contains(value);
                assertThat(tree.getCurrentData("/app/db")).extracting("data").isEqualTo(value);
                assertThat(children.getCurrentData("/app/db")).extracting("data").isEqualTo(value);
                assertThat(count.getCount()).isEqualTo(expected);
              });
    }
    cache.close();
    tree.close();
    children.close();
    count.close();
    ZkAssertions.assertThat(store).eventually("both gave up /app/db", unused -> removals() >= 2);
    writer.setData().forPath("/app/db");
    writer.setData().forPath("/app/db");

    ZkAssertions.assertThat(store).events().contains("NodeDataChanged /count");
    assertThat(warnings()).isEmpty();
  }

  @Test
  void curatorsLocksAndLatchesRaiseNoAlarm() throws Exception {
    List<Callable<Void>> workers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      CuratorFramework client = connect();
      workers.add(() -> takeTurns(client));
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Void> done : threads.invokeAll(workers, 120, SECONDS)) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }
    close();

    ZkAssertions.assertThat(store).events().contains("NodeDeleted /**");
    assertThat(warnings()).isEmpty();
  }

  private static Void takeTurns(CuratorFramework client) throws Exception {
    InterProcessMutex lock = new InterProcessMutex(client, "/lock");
    for (int turn = 0; turn < 10; turn++) {
      lock.acquire();
      try (LeaderLatch latch = new LeaderLatch(client, "/leader")) {
        latch.start();
        lock.release();
        latch.await();
      }
    }
    return null;
  }

  private long removals() {
    return store
        .trace()
        .requests()
        .filter(step -> step.operation().orElse(null) == Operation.REMOVE_WATCHES)
        .filter(step -> step.matches("/app/db"))
        .count();
  }

  private static long session(CuratorFramework client) throws Exception {
    return client.getZookeeperClient().getZooKeeper().getSessionId();
  }
}
