package dev.zkstore.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingCommandsTest {
  @TempDir static Path data;
  private static String session;

  @BeforeAll
  static void writeData() throws Exception {
    session = Texts.hex(Shop.write(data));
  }

  @Test
  void treeShowsASubtreeAtAZxidOrAnInstant() {
    List<String> expected =
        List.of(
            "/shop",
            "/shop/mode  \"blue\"",
            "/shop/owner  \"größe\\u001b[2J\"  ephemeral of " + session);

    assertThat(Cli.ok("tree", data, "/shop/", "--at", "0x4").lines()).isEqualTo(expected);
    assertThat(Cli.ok("tree", data, "/shop", "--at", "2026-03-01T12:00:05Z").lines())
        .isEqualTo(expected);
  }

  @Test
  void treeSaysWhereTheDepthCutIt() {
    assertThat(Cli.ok("tree", data, "--depth", 1).lines())
        .containsExactly("/", "/shop  (+3 below)", "/zookeeper  (+2 below)");
  }

  @Test
  void getPrintsBinaryDataAsBase64AndWritesItRawOnlyToAFile(@TempDir Path folder) {
    Path file = folder.resolve("job.bin");

    assertThat(Cli.ok("get", data, "/shop/job-0000000002", "-o", file).lines())
        .contains(
            "data          base64:G1sySv8=",
            "acl           world:anyone:cdrwa",
            "czxid         0x5",
            "mtime         2026-03-01T12:00:10.000Z");
    assertThat(file).hasBinaryContent(Shop.BINARY);
  }

  @Test
  void getOfAMissingNodeShowsWhatThereIs() {
    Cli run = Cli.run("get", data, "/shop/mod");

    assertThat(run.exitCode()).isOne();
    assertThat(run.err()).startsWith("error: There is no node /shop/mod").contains("mode");
  }

  @Test
  void logDecodesEachPartOfAMulti() {
    assertThat(Cli.ok("log", data, "--op", "multi").lines())
        .containsExactly(
            "0x5  2026-03-01T12:00:10.000Z  " + session + "  multi",
            "    check /shop/mode  version 0",
            "    setData /shop/mode  \"green\"  version 1",
            "    create /shop/job-0000000002  base64:G1sySv8=");
  }

  @Test
  void aLogLineInJsonHasItsData() {
    assertThat(Cli.ok("log", data, "--from", 3, "--to", 3, "--format", "jsonl").json())
        .singleElement()
        .satisfies(txn -> assertThat(txn.get("data").getAsString()).isEqualTo("Ymx1ZQ=="));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --path /shop/mode                        | 3 5
          --path /shop/                            | 2 3 4 5 6 8
          --path /shop/job-* --path /shop/owner    | 4 5 6 8
          --path /shop/mode --op create            | 3
          --op setdata,error                       | 5 7
          --from 0x4 --to 6                        | 4 5 6
          --to 2026-03-01T12:00:05Z                | 1 2 3 4
          --from 2026-03-01T12:00:05Z --op create  | 5 6
          --session SESSION --op closeSession      | 8
          --session 0x99                           | ''
          """)
  void logSelectsTxns(String options, String zxids) {
    String line = "log DATA --format jsonl " + options.replace("SESSION", session);
    Object[] args =
        List.of(line.split(" ")).stream().map(a -> a.equals("DATA") ? data : a).toArray();

    assertThat(Cli.ok(args).json().stream().map(txn -> txn.get("zxid").getAsString().substring(2)))
        .containsExactly(zxids.isEmpty() ? new String[0] : zxids.split(" "));
  }

  @Test
  void diffOfTwoPointsExitsWithOne() {
    Cli run = Cli.run("diff", data, "--from", 4);

    assertThat(run.exitCode()).isOne();
    assertThat(run.lines())
        .containsExactly(
            "+ /shop/job-0000000002  base64:G1sySv8=",
            "+ /shop/job-0000000003  \"2\"",
            "~ /shop/mode",
            "    data \"blue\" -> \"green\"",
            "- /shop/owner  \"größe\\u001b[2J\"  ephemeral of " + session);
    assertThat(Cli.ok("diff", data, "--from", 6, "--to", 7).out()).isEmpty();
  }

  @Test
  void diffOfOneSourceBeginsWhereItsLogDoes() {
    assertThat(Cli.run("diff", data, "--to", 2, "--format", "jsonl").json())
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.get("change").getAsString()).isEqualTo("added");
              assertThat(change.get("path").getAsString()).isEqualTo("/shop");
              assertThat(change.get("old").isJsonNull()).isTrue();
            });
  }

  @Test
  void statsRanksSubtreesAndCountsSequentialNodesTogether() {
    assertThat(Cli.ok("stats", data, "--top", 1, "--format", "jsonl").out().replace('"', '\''))
        .isEqualTo(
            """
            {'kind':'total','zxid':'0x8','nodes':8,'bytes':11,'sessions':0,'txns':8}
            {'kind':'subtreeByNodes','path':'/shop','nodes':4,'bytes':11}
            {'kind':'subtreeByBytes','path':'/shop','nodes':4,'bytes':11}
            {'kind':'path','path':'/shop/job-*','writes':2,'bytes':6}
            {'kind':'session','session':'%s','txns':8,'bytes':26}
            """
                .formatted(session));
  }

  @Test
  void anExportHoldsTheSameTreeWithItsEphemeralNodes(@TempDir Path folder) throws IOException {
    Path yaml =
        Files.writeString(folder.resolve("shop.yaml"), Cli.ok("export", data, "--at", 6).out());

    assertThat(Cli.ok("diff", data, yaml, "--from", 6).out()).isEmpty();
    assertThat(Cli.run("diff", data, yaml, "--from", 3).exitCode()).isOne();
  }

  @Test
  void reportWritesOnePage(@TempDir Path folder) {
    Path html = folder.resolve("shop.html");

    assertThat(Cli.ok("report", data, "-o", html, "--title", "The shop").out())
        .contains("shop.html");
    assertThat(html).content().contains("\"title\":\"The shop\"", "\"txnCount\":8", "\"notes\":[]");
  }

  @ParameterizedTest
  @CsvSource({
    "tree,text",
    "tree,jsonl",
    "log,text",
    "log,jsonl",
    "log,zookeeper",
    "diff,text",
    "diff,jsonl"
  })
  void noControlCharacterIsPrinted(String command, String format) {
    String point = command.equals("tree") ? "--at" : "--to";

    assertThat(Cli.run(command, data, point, 5, "--format", format).out())
        .contains("/shop/owner")
        .doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
  }
}
