package dev.zkstore.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.zookeeper.server.LogFormatter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Directories that real servers wrote, against what real ZooKeeper reads from them. */
class FixturesTest {
  private static final Path FIXTURES = Path.of(System.getProperty("fixtures.directory", "none"));

  /** What restoring refuses, and what its message must name. */
  private static final Map<String, String> REFUSED =
      Map.of(
          "damaged-crc-last-record", "0xa6",
          "damaged-crc-mid-log", "0x9b",
          "damaged-log-missing", "0x61");

  private static final Set<String> BAD_CHECKSUM =
      Set.of("damaged-crc-last-record", "damaged-crc-mid-log", "apache-invalidsnap");

  private static final Set<String> LOG_FIELDS =
      Set.of("zxid", "time", "session", "cxid", "op", "path", "ops");

  @BeforeAll
  static void fixturesAreThere() {
    assumeTrue(Files.isDirectory(FIXTURES), "no fixtures in " + FIXTURES);
  }

  static List<String> fixtures() throws IOException {
    try (Stream<Path> all = Files.list(FIXTURES)) {
      return all.filter(Files::isDirectory)
          .map(dir -> dir.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  /** Real LogFormatter throws on a bad checksum, a cut record or an empty file, or ends the JVM. */
  static List<String> undamaged() throws IOException {
    return fixtures().stream()
        .filter(name -> !name.startsWith("damaged-") && !BAD_CHECKSUM.contains(name))
        .filter(name -> !name.startsWith("lone-snapshot") && !name.startsWith("admin-snapshot"))
        .toList();
  }

  private static String expected(String fixture, String name) throws IOException {
    Path plain = FIXTURES.resolve(fixture).resolve(name);
    Path packed = plain.resolveSibling(name + ".gz");
    if (!Files.exists(packed)) {
      return Files.exists(plain) ? Files.readString(plain) : "";
    }
    try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void treeGivesTheExpectedLinesOrRefuses(String fixture) throws IOException {
    Cli run = Cli.run("tree", FIXTURES.resolve(fixture), "--format", "jsonl");

    if (REFUSED.containsKey(fixture)) {
      assertThat(run.exitCode()).isOne();
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).startsWith("error: ").contains(REFUSED.get(fixture));
    } else {
      String twin = fixture.equals("damaged-snapshots-all-empty") ? "small-3.9.6" : fixture;
      assertThat(run.exitCode()).as(run.err()).isZero();
      assertThat(run.lines()).isEqualTo(expected(twin, "tree.jsonl").lines().toList());
      if (fixture.startsWith("damaged-") || fixture.startsWith("digest-race")) {
        assertThat(run.err()).startsWith("warning: ");
      }
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void logGivesTheExpectedLinesUpToAnyDamage(String fixture) throws IOException {
    Cli run = Cli.run("log", FIXTURES.resolve(fixture), "--format", "jsonl");

    assertThat(run.exitCode()).as(run.err()).isEqualTo(BAD_CHECKSUM.contains(fixture) ? 1 : 0);
    assertThat(run.json().stream().map(FixturesTest::withoutData).toList())
        .isEqualTo(new Cli(0, expected(fixture, "log.jsonl"), "").json());
    if (fixture.equals("damaged-log-missing")) {
      assertThat(run.err()).startsWith("warning: ").contains("0x61");
    }
  }

  private static JsonObject withoutData(JsonElement txn) {
    JsonObject fields = txn.getAsJsonObject();
    fields.keySet().retainAll(LOG_FIELDS);
    if (fields.has("ops")) {
      fields.getAsJsonArray("ops").forEach(FixturesTest::withoutData);
    }
    return fields;
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void verifyFailsExactlyWhereAFileIsDamagedOrMissing(String fixture) {
    boolean damaged =
        REFUSED.containsKey(fixture)
            || BAD_CHECKSUM.contains(fixture)
            || fixture.startsWith("damaged-snapshot");

    Cli run = Cli.run("verify", FIXTURES.resolve(fixture));

    assertThat(run.exitCode()).as(run.out() + run.err()).isEqualTo(damaged ? 1 : 0);
  }

  @ParameterizedTest
  @MethodSource("undamaged")
  void theZooKeeperFormatIsWhatLogFormatterPrints(String fixture) throws Exception {
    try (Stream<Path> files = Files.walk(FIXTURES.resolve(fixture))) {
      for (Path log : files.filter(FixturesTest::isLog).toList()) {
        assertThat(Cli.ok("log", log, "--format", "zookeeper").lines())
            .as("%s", log)
            .isEqualTo(logFormatter(log));
      }
    }
  }

  @SuppressWarnings("deprecation")
  private static List<String> logFormatter(Path log) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      LogFormatter.main(new String[] {log.toString()});
    } finally {
      System.setOut(console);
    }
    return printed.toString(UTF_8).lines().toList();
  }

  private static boolean isLog(Path file) {
    return file.getFileName().toString().matches("log\\.[0-9a-f]+");
  }
}
