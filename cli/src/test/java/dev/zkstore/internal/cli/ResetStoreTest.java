package dev.zkstore.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.ZkStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of a store that was reset: each command shows all, or says what it leaves out. */
class ResetStoreTest {
  private static final int ROUNDS = 11;
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir static Path data;
  private static long zxidOfSecondWrite;

  @BeforeAll
  static void writeOneNodeBeforeEachReset() throws Exception {
    try (ZkStore store = ZkStore.builder().dataDir(data).node("/a", "").fixedClock(NOON).start()) {
      for (int round = 1; round <= ROUNDS; round++) {
        try (ZooKeeper zk = Served.connect(store.connectString())) {
          zk.create("/a/" + round, null, OPEN_ACL_UNSAFE, PERSISTENT);
          zxidOfSecondWrite = round == 2 ? store.tree().zxid() : zxidOfSecondWrite;
          store.clock().advance(Duration.ofSeconds(1));
        }
        store.reset();
      }
    }
  }

  @Test
  void logHasEveryTxnInOrderAndMarksTheResets() {
    List<String> lines = Cli.ok("log", data, "--op", "create").lines();

    assertThat(lines).hasSize(2 * ROUNDS - 1);
    for (int round = 1; round <= ROUNDS; round++) {
      assertThat(lines.get(2 * round - 2)).endsWith("create /a/" + round + "  null");
    }
    assertThat(lines.get(1)).isEqualTo("(reset to the seed)");
  }

  @Test
  void jsonLinesStayTxnsAndTheResetsAreAWarning() {
    Cli run = Cli.ok("log", data, "--op", "create", "--format", "jsonl");

    assertThat(run.json()).hasSize(ROUNDS);
    assertThat(run.err()).contains("was reset").hasLineCount(1);
  }

  @Test
  void aPointMayLieBeforeAReset() {
    assertThat(Cli.ok("tree", data, "/a", "--at", zxidOfSecondWrite).lines())
        .containsExactly("/a", "/a/2");
    assertThat(Cli.ok("tree", data, "/a", "--at", NOON.plusMillis(2500)).lines())
        .containsExactly("/a", "/a/3");
    assertThat(Cli.ok("tree", data, "/a").lines()).containsExactly("/a");
  }

  @Test
  void statsCountEveryTxn() {
    assertThat(Cli.ok("stats", data).out()).contains("The logs hold " + 3 * ROUNDS + " txns");
  }

  @Test
  void verifyFindsDamageBeforeAReset(@TempDir Path copy) throws IOException {
    assertThat(Cli.ok("verify", data).out()).contains(ROUNDS + " logs");
    FileUtils.copyDirectory(data.toFile(), copy.toFile());
    Path log = copy.resolve("before-reset-1/version-2/log.2");
    byte[] bytes = Files.readAllBytes(log);
    bytes[40] ^= 1;
    Files.write(log, bytes);

    Cli run = Cli.run("verify", copy);

    assertThat(run.exitCode()).isOne();
    assertThat(run.out()).contains("damage: ", "before-reset-1");
    assertThat(Cli.run("verify", copy.resolve("version-2")).exitCode()).isZero();
  }

  @Test
  void noUnpackedCopyOfAnEarlierLogIsLeftBehind(@TempDir Path copy, @TempDir Path temp)
      throws Exception {
    FileUtils.copyDirectory(data.toFile(), copy.toFile());
    Path log = copy.resolve("before-reset-1/version-2/log.2");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of(log + ".gz")))) {
      Files.copy(log, out);
    }
    Files.delete(log);

    Process process = Cli.process(List.of("-Djava.io.tmpdir=" + temp), "log", copy).start();

    assertThat(process.getInputStream()).asString(UTF_8).contains("create /a/1 ");
    assertThat(process.waitFor()).isZero();
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void diffAndReportSayWhatTheyLeaveOut(@TempDir Path folder) {
    String where = data.resolve("before-reset-1") + " to before-reset-" + ROUNDS;

    assertThat(Cli.ok("diff", data).err()).contains("leaves out", where);
    assertThat(Cli.ok("report", data, "-o", folder.resolve("r.html")).err())
        .contains("leaves out", where);
  }
}
