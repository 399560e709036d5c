package dev.zkstore.internal.cli;

import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.ZkStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingCommandsTest {
  @TempDir Path folder;
  private Path data;

  @BeforeEach
  void writeData() throws Exception {
    data = folder.resolve("data");
    Shop.write(data);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(data.resolve("version-2"))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void aSnapshotHoldsTheSameTreeWithItsStats() {
    Path named = folder.resolve("shop.snapshot.gz");
    Cli.ok("snapshot", data, "--at", 4, "-o", named);
    Cli.ok("snapshot", data, "-o", folder);

    assertThat(Cli.ok("diff", data, named, "--from", 4, "--stats").out()).isEmpty();
    assertThat(Cli.ok("diff", data, folder.resolve("snapshot.8"), "--stats").out()).isEmpty();
    assertThat(named).binaryContent().startsWith(0x1f, 0x8b);
  }

  @Test
  void anOutputThatEndsInASlashIsANewFolder() {
    Cli.ok("snapshot", data, "-o", folder + "/new/version-2/");

    assertThat(folder.resolve("new/version-2/snapshot.8")).isRegularFile();
  }

  @Test
  void aRepairOfAFuzzySnapshotWarnsThatItsTreeIsNotExact() throws IOException {
    Path fuzzy = Files.copy(data.resolve("version-2/snapshot.8"), folder.resolve("snapshot.4"));

    assertThat(Cli.ok("repair", fuzzy, "-o", folder.resolve("repaired")).err()).contains("fuzzy");
  }

  @Test
  void noOutputMayReplaceOrJoinTheFilesOfItsSource() throws IOException {
    List<String> before = files();
    Path log = data.resolve("version-2/log.1");
    byte[] content = Files.readAllBytes(log);

    for (String command : List.of("snapshot", "export", "report")) {
      assertThat(Cli.run(command, data, "-o", log).err()).contains("source");
    }
    assertThat(Cli.run("get", data, "/shop", "-o", log).exitCode()).isOne();
    assertThat(Cli.run("snapshot", data, "--at", 4, "-o", log.getParent()).exitCode()).isOne();
    assertThat(files()).isEqualTo(before);
    assertThat(log).hasBinaryContent(content);
  }

  @Test
  void verifyFindsDamageAndRepairKeepsWhatCameBefore() throws IOException {
    assertThat(Cli.ok("verify", data).out())
        .isEqualTo("Sound: 2 snapshots, 1 log, 8 txns. Restores to zxid 0x8.\n");
    Path log = data.resolve("version-2/log.1");
    byte[] bytes = Files.readAllBytes(log);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("green")] ^= 1;
    Files.write(log, bytes);
    Cli.ok("tree", data);

    Cli verify = Cli.run("verify", data);
    assertThat(verify.exitCode()).as("though restoring does not need this log").isOne();
    assertThat(verify.out()).contains("checksum");
    Cli stopped = Cli.run("log", data, "--format", "jsonl");
    assertThat(stopped.exitCode()).isOne();
    assertThat(stopped.json()).hasSize(4);

    Files.delete(data.resolve("version-2/snapshot.8"));
    Path repaired = folder.resolve("repaired");
    assertThat(Cli.ok("repair", data, "-o", repaired).out()).contains("0x4", "0x8");
    Cli.ok("verify", repaired);
    assertThat(Cli.ok("diff", data, repaired, "--from", 4, "--stats").out()).isEmpty();
    assertThat(log).hasBinaryContent(bytes);
  }

  @Test
  void purgeDeletesWhatItsDryRunNames() throws Exception {
    for (int i = 0; i < 4; i++) {
      try (ZkStore store = ZkStore.builder().dataDir(data).start();
          ZooKeeper zk = Served.connect(store.connectString())) {
        zk.create("/" + i, null, OPEN_ACL_UNSAFE, PERSISTENT);
      }
    }
    List<String> before = files();
    String tree = Cli.ok("tree", data).out();

    List<String> named = Cli.ok("purge", data, "--dry-run").lines();
    assertThat(files()).isEqualTo(before);
    assertThat(Cli.ok("purge", data).lines()).isEqualTo(named);

    assertThat(named).map(Path::of).isNotEmpty().noneMatch(Files::exists);
    assertThat(files())
        .hasSize(before.size() - named.size())
        .filteredOn(name -> name.startsWith("snapshot."))
        .hasSize(3);
    assertThat(Cli.ok("tree", data).out()).isEqualTo(tree);
  }

  @Test
  void captureReadsARunningServerThroughItsFilters() {
    Path yaml = folder.resolve("shop.yaml");
    try (ZkStore store = ZkStore.builder().seed(data).node("/other", "").start()) {
      Cli.ok(
          "capture",
          store.connectString(),
          "/shop",
          "-o",
          yaml,
          "--drop",
          "/shop/job-0000000002",
          "--blank",
          "/shop/mode");
    }

    assertThat(Cli.ok("tree", yaml).lines())
        .filteredOn(line -> !line.startsWith("/zookeeper"))
        .containsExactly("/", "/shop", "/shop/job-0000000003  \"2\"", "/shop/mode");
  }
}
