package dev.zkstore.it.files;

import static dev.zkstore.it.support.RealZooKeeper.REFERENCE;
import static org.apache.zookeeper.KeeperException.Code.BADVERSION;
import static org.apache.zookeeper.KeeperException.Code.NOCHILDRENFOREPHEMERALS;
import static org.apache.zookeeper.KeeperException.Code.NODEEXISTS;
import static org.apache.zookeeper.KeeperException.Code.NONODE;
import static org.apache.zookeeper.KeeperException.Code.NOTEMPTY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.zkstore.ZkStore;
import dev.zkstore.it.clients.JavaClient;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.RealZooKeeper;
import dev.zkstore.model.Node;
import dev.zkstore.model.NodeMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs.Ids;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealZooKeeperBootsTest {
  /** Another seed gives other workloads: {@code -Dconformance.seed=N}. */
  private static final long SEED = Long.getLong("conformance.seed", 1);

  @TempDir private Path ours;
  @TempDir private Path copy;

  @Test
  @Execution(CONCURRENT)
  void fromTheFinalSnapshotAloneAndFromTheStartingSnapshotAndTheLog() throws Exception {
    Map<String, String> seen;
    try (ZkStore store = store().node("/seeded/node", "before the log").start();
        Workload workload = new Workload(store.connectString(), SEED, true)) {
      exercise(store, workload, 700);
      assertThat(workload.errors())
          .containsExactlyInAnyOrder(
              BADVERSION, NOCHILDRENFOREPHEMERALS, NODEEXISTS, NONODE, NOTEMPTY);
      assertThat(store.tree().walk("/").map(Node::mode)).contains(NodeMode.values());
      seen = Served.tree(store.connectString());
      // The workload's sessions stay open, with their ephemeral nodes.
      store.stop();
    }
    List<Path> snapshots = files(ours, "snapshot.");
    assertThat(snapshots).hasSize(2);
    Path last = snapshots.get(1);
    Files.move(last, Files.createDirectory(copy.resolve("version-2")).resolve(last.getFileName()));

    Served.assertBoots(REFERENCE, copy, seen);
    Served.assertBoots(REFERENCE, ours, seen);
  }

  @ParameterizedTest(name = "{0} {1}")
  @Execution(CONCURRENT)
  @CsvSource({
    "3.4.14,''",
    "3.5.10,''",
    "3.6.4,''",
    "3.7.2,''",
    "3.8.6,''",
    "3.9.6,''",
    "3.6.4,gz",
    "3.7.2,gz",
    "3.8.6,gz",
    "3.9.6,gz",
    "3.6.4,snappy",
    "3.7.2,snappy",
    "3.8.6,snappy",
    "3.9.6,snappy"
  })
  void fromARolledPurgedAndPaddedDirectory(String version, String compression) throws Exception {
    ZkStore.Builder builder =
        store()
            .randomSeed(SEED)
            .set("snapCount", "60")
            .set("preAllocSize", "64")
            .set("autopurge.purgeInterval", "1")
            .set("autopurge.snapRetainCount", "3")
            .set("snapshot.compression.method", compression);
    long seed = SEED + (version + compression).hashCode();
    Map<String, String> seen;
    try (ZkStore store = builder.start();
        Workload workload = new Workload(store.connectString(), seed, !version.startsWith("3.4"))) {
      exercise(store, workload, 150);
      seen = Served.tree(store.connectString());
      store.stop();
      // A copy of the open directory, since closing would trim the padding and add a snapshot.
      Await.until("a copy that no snapshot or purge interrupts", this::copyOurs);
    }
    List<Path> logs = files(copy, "log.");
    assertThat(logs).hasSizeGreaterThan(1);
    assertThat(zxid(logs.get(0))).as("the oldest log after purging").isGreaterThan(1);
    byte[] newest = Files.readAllBytes(logs.get(logs.size() - 1));
    assertThat(Arrays.copyOfRange(newest, newest.length - 1024, newest.length)).containsOnly(0);
    assertThat(files(copy, "snapshot.")).last().asString().endsWith(compression);

    Served.assertBoots(version, copy, seen);
  }

  @Test
  @Execution(CONCURRENT)
  void fromTheFilesAfterAResetWhichExpiredTheOldClient() throws Exception {
    Map<String, String> seen;
    try (ZkStore store = store().node("/app", "seed").start();
        JavaClient old = JavaClient.connect(store.connectString())) {
      old.create("/app/old", "", CreateMode.EPHEMERAL);
      old.zk.setData("/app", null, 0);
      store.reset();
      old.expect("Disconnected", "Expired");
      try (JavaClient fresh = JavaClient.connect(store.connectString())) {
        assertThat(fresh.text("/app")).isEqualTo("seed");
        fresh.create("/app/new", "", CreateMode.PERSISTENT);
      }
      seen = Served.tree(store.connectString());
    }
    assertThat(seen).containsKey("/app/new").doesNotContainKey("/app/old");
    copyOurs();
    Files.delete(files(copy, "snapshot.").get(1));

    Served.assertBoots(REFERENCE, ours, seen);
    Served.assertBoots(REFERENCE, copy, seen);
  }

  @Test
  @Execution(CONCURRENT)
  void fromALogThatClosesASessionOf100000EphemeralNodes() throws Exception {
    int count = 100_000;
    Map<String, String> seen;
    try (ZkStore store = store().node("/members", "").set("snapCount", "1000000").start()) {
      try (JavaClient owner = JavaClient.connect(store.connectString())) {
        CountDownLatch answered = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
          owner.zk.create(
              "/members/member-",
              null,
              Ids.OPEN_ACL_UNSAFE,
              CreateMode.EPHEMERAL_SEQUENTIAL,
              (code, path, context, name) -> answered.countDown(),
              null);
        }
        assertThat(answered.await(2 * Await.DEADLINE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(owner.zk.exists("/members", false).getNumChildren()).isEqualTo(count);
      }
      seen = Served.tree(store.connectString());
      assertThat(store.tree().children("/members")).isEmpty();
    }
    Files.delete(files(ours, "snapshot.").get(1));

    Served.assertBoots(REFERENCE, ours, seen);
  }

  @Test
  @Execution(CONCURRENT)
  void sessionMovesBetweenZooKeeperAndZkstoreOnOneDirectory() throws Exception {
    try (RealZooKeeper real = Served.real(REFERENCE, ours).start();
        JavaClient client = JavaClient.connect(JavaClient.acrossRestarts(real))) {
      client.create("/made-by-zookeeper", "", CreateMode.EPHEMERAL);
      client.zk.exists("/made-by-zkstore", true);
      real.stop();
      try (ZkStore store = store().port(real.port()).start()) {
        client.expect("Disconnected", "SyncConnected");
        client.create("/made-by-zkstore", "", CreateMode.EPHEMERAL);
        client.expect("NodeCreated /made-by-zkstore");
        assertThat(store.sessions().get(0).ephemerals()).hasSize(2);

        try (JavaClient ourOwn = JavaClient.connect(JavaClient.acrossRestarts(real))) {
          ourOwn.zk.getChildren("/", true);
          store.close();
          real.restart();
          client.expect("Disconnected", "SyncConnected");
          ourOwn.expect("Disconnected", "SyncConnected");
          assertThat(client.zk.getEphemerals()).hasSize(2);
          client.close();
          ourOwn.expect("NodeChildrenChanged /");
          assertThat(ourOwn.zk.getChildren("/", false)).containsExactly("zookeeper");
        }
      }
      assertThat(Served.warnings(real)).isEmpty();
    }
  }

  private ZkStore.Builder store() {
    ZkStore.Builder builder = ZkStore.builder().dataDir(ours).set("forceSync", "no");
    Served.SETTINGS.forEach(builder::set);
    return builder;
  }

  /** Between two runs of writes a session closes, nodes are reaped and any purge falls due. */
  private static void exercise(ZkStore store, Workload workload, int requests) throws Exception {
    workload.run(2 * requests);
    workload.replaceASession();
    store.clock().advance(Duration.ofMinutes(61));
    workload.run(requests);
  }

  private boolean copyOurs() throws IOException {
    FileUtils.cleanDirectory(copy.toFile());
    FileUtils.copyDirectory(ours.resolve("version-2").toFile(), copy.resolve("version-2").toFile());
    return true;
  }

  /** Oldest first. */
  private static List<Path> files(Path directory, String prefix) throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("version-2"))) {
      return files
          .filter(file -> file.getFileName().toString().startsWith(prefix))
          .sorted(Comparator.comparingLong(RealZooKeeperBootsTest::zxid))
          .toList();
    }
  }

  private static long zxid(Path file) {
    return Long.parseLong(file.getFileName().toString().split("\\.")[1], 16);
  }
}
