package dev.zkstore.it.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Four-letter words, side by side, on a server with one busy session. Masked are the build, ports,
 * ids, times and figures about the process; their form is still checked.
 */
class WordsTest {
  /** As strict as the Go client's parser. */
  private static final String VERSION =
      "3\\.9\\.6-[A-Za-z0-9.-]+, built on \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d UTC";

  @AutoClose private static final SideBySide BOTH = new SideBySide("maxClientCnxns=60");

  @ParameterizedTest
  @CsvSource({
    "ruok, imok",
    "isro, rw",
    "srvr, Node count: 7",
    "stat, Clients:",
    "cons, lop=GETC",
    "conf, tickTime=3000",
    "dump, Sessions with Ephemerals (1):",
    "wchs, Total watches:",
    "wchc, /absent",
    "wchp, /absent",
    "dirs, logdir_size: N",
    "crst, Connection stats reset.",
    "srst, Server stats reset.",
    "gtmk, 306",
    "hash, ''",
    "nope, ''"
  })
  void answersAsZooKeeperDoes(String word, String part) {
    assertThat(ask(word, WordsTest::masked)).contains(part);
  }

  @Test
  void aTrailingNewlineIsHarmless() {
    assertThat(ask("ruok\n", text -> text)).endsWith("\nimok\n");
  }

  @Test
  void mntrHasTheKeysThatMonitorsRead() {
    String counts =
        "version|server_state|num_alive_connections|outstanding_requests|znode_count|watch_count"
            + "|ephemerals_count|approximate_data_size|global_sessions|packets_received";
    String figures = "(avg|min|max)_latency|packets_sent|uptime|(open|max)_file_descriptor_count";
    String seen =
        ask(
            "mntr",
            text -> {
              assertThat(text).startsWith("zk_version\t");
              assertThat(text.lines()).allMatch(line -> line.matches("zk_[^\t]+\t.+"));
              Map<String, String> values = new TreeMap<>();
              text.lines()
                  .map(line -> line.substring(3).split("\t"))
                  .forEach(
                      pair -> {
                        if (pair[0].matches(counts)) {
                          values.put(pair[0], masked(pair[1]));
                        } else if (pair[0].matches(figures)) {
                          values.put(pair[0], pair[1].replaceAll("[0-9.]+", "N"));
                        }
                      });
              return values.toString();
            });
    assertThat(seen).contains("server_state=standalone", "ephemerals_count=1", "uptime=N");
  }

  @Test
  void enviNamesTheSameKeysAndFitsTheVersionInOneRead() {
    String seen = ask("envi", text -> masked(text).replaceAll("(?m)^(?!zookeeper)(.*?)=.*", "$1"));
    assertThat(seen).contains("Environment:\nzookeeper.version=V\nhost.name\n");
  }

  @Test
  void stmkEchoesTheMaskAndGtmkShowsIt() {
    String seen =
        BOTH.same(
            on -> {
              for (long mask : new long[] {7, 306}) {
                RawClient client = on.connect().raw();
                client.write(new Out().raw("stmk".getBytes(UTF_8)).i64(mask).bytes());
                on.note(new String(client.socket().getInputStream().readAllBytes(), UTF_8));
                on.note(RawClient.word(on.server().port(), "gtmk"));
              }
            });
    assertThat(seen).isEqualTo("7\n7\n306\n306\n");
  }

  private static String ask(String word, UnaryOperator<String> mask) {
    return BOTH.same(
        on -> {
          Peer peer = on.session();
          for (Call call :
              List.of(
                  Calls.create("/a", "data", 0),
                  Calls.create("/a/e", "", 1),
                  // Not in the hash bucket of /a: the order within a bucket is a known difference.
                  Calls.read(Op.EXISTS, "/absent", true),
                  Calls.watch(Op.ADD_WATCH, "/a", 0),
                  Calls.read(Op.GET_DATA, "/a", true),
                  Calls.read(Op.GET_CHILDREN, "/", true))) {
            peer.send(call);
          }
          on.note(mask.apply(RawClient.word(on.server().port(), word)));
        });
  }

  private static String masked(String text) {
    String plain =
        text.replaceAll(VERSION, "V")
            .replaceAll("0x[0-9a-f]{15}", "ID")
            .replaceAll("max: \\d+/[0-9.]+/\\d+", "max: N/N/N")
            .replaceAll("(127\\.0\\.0\\.1:|clientPort=|Size=|_size: |est=|lresp=|lat=)\\d+", "$1N")
            .replaceAll("Dir=.+version-2", "Dir=version-2")
            // Which buckets exist depends on when ticks fell.
            .replaceAll("Sets \\(\\d+\\)", "Sets (N)")
            .replaceAll(
                "\\d+ expire at \\w{3} \\w{3} \\d\\d \\d\\d:\\d\\d:\\d\\d \\S+ \\d+:\n", "");
    // Connections are listed in the order of their identity hash codes.
    return Pattern.compile("(?m)(^( /|\tip: ).*\n)+")
        .matcher(plain)
        .replaceAll(run -> String.join("\n", run.group().lines().sorted().toList()) + "\n");
  }
}
