package dev.zkstore.it.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.zkstore.it.support.RawClient.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Generated scripts give the same replies, events, logs and trees on both servers. {@code
 * -Ddifferential.operations} sets how many are played, and {@code -Ddifferential.seed} the first
 * script's seed.
 */
class DifferentialTest {
  private static final int OPERATIONS = Integer.getInteger("differential.operations", 50_000);
  private static final long FIRST_SEED = Long.getLong("differential.seed", 0);
  private static final int SCRIPT_OPERATIONS = 1000;
  private static final int STAT_BYTES = 68;
  private static final Pattern RESULT =
      Pattern.compile("< (?:\\S+ (op=\\S+) \\S+ (err=\\S+)|event \\S+ \\S+ (type=\\d))");

  /** For each opcode, the results that the scripts must reach for a pass to mean much. */
  private static final Map<String, String> REQUIRED =
      Map.ofEntries(
          Map.entry("1 15 21", "0 -5 -8 -101 -102 -108 -110 -114"),
          Map.entry("19", "0 -8 -110"),
          Map.entry("1 5", "-125"),
          Map.entry("21 0 13", "-6"),
          Map.entry("2", "0 -5 -8 -101 -102 -103 -111"),
          Map.entry("5", "0 -5 -8 -101 -102 -103"),
          Map.entry("7", "0 -5 -8 -101 -102 -103 -114"),
          Map.entry("3 4 6 8 12 104", "0 -5 -101 -102"),
          Map.entry("9 14 22 101 103 105 106", "0 -5"),
          Map.entry("17 18", "0 -5 -121"),
          Map.entry("11 107 -11", "0"),
          Map.entry("16", "-123"),
          Map.entry("100", "0 -115"));

  @AutoClose private static final SideBySide WITH_TTL = servers("extendedTypesEnabled=true");
  @AutoClose private static final SideBySide WITH_QUOTAS = servers("enforceQuota=true");

  private static SideBySide servers(String setting) {
    return new SideBySide(
        setting,
        Calls.SUPER_USER,
        "minSessionTimeout=" + Generator.LEAST_TIMEOUT,
        "maxSessionTimeout=" + Generator.MOST_TIMEOUT,
        "znode.container.checkIntervalMs=" + Generator.MOST_TIMEOUT);
  }

  @Test
  void noGeneratedScriptTellsTheServersApart() {
    Set<String> reached = new TreeSet<>();
    int played = 0;
    for (long seed = FIRST_SEED; played < OPERATIONS; seed++) {
      boolean quotas = seed % 3 == 2;
      List<Step> script = Generator.script(seed, SCRIPT_OPERATIONS, !quotas);
      Differential differential = new Differential(quotas ? WITH_QUOTAS : WITH_TTL, Optional::of);
      differential.check(seed, script).forEach(line -> reached.add(result(line)));
      played += script.stream().mapToInt(Step::operations).sum();
    }
    System.out.println(played + " operations with no difference");
    assumeTrue(OPERATIONS >= 50_000, "too few operations to reach every result");
    assertThat(reached).containsAll(required());
  }

  /** In these scripts a second restart changes the order of a session's ephemeral nodes. */
  @ParameterizedTest
  @ValueSource(longs = {270, 852})
  void aRestartReordersAsZooKeepersReloadDoes(long seed) {
    List<Step> script = Generator.script(seed, SCRIPT_OPERATIONS, true);
    assertThat(new Differential(WITH_TTL, Optional::of).check(seed, script)).contains("restart");
  }

  @Test
  void findsAndShrinksAPlantedWrongStat() {
    assertFound(
        reply -> {
          // The low byte of a lone stat's cversion.
          if (reply.xid() != -1 && reply.body().length == STAT_BYTES && reply.body()[39] > 0) {
            reply.body()[39]++;
          }
          return Optional.of(reply);
        },
        "(?s).*ZooKeeper: [^\n]* cversion=.*");
  }

  @Test
  void findsAndShrinksAPlantedMissingEvent() {
    assertFound(
        reply -> Optional.of(reply).filter(frame -> frame.xid() != -1 || frame.in().i32() != 4),
        "(?s).*ZooKeeper: c\\d+ < event [^\n]* type=4 .*");
  }

  private static void assertFound(Function<Reply, Optional<Reply>> fault, String report) {
    Differential differential = new Differential(WITH_TTL, fault);
    assertThatThrownBy(() -> differential.check(7, Generator.script(7, 200, true)))
        .hasMessageMatching("(?s)Seed 7 differs .* shrunk to \\d steps.*")
        .hasMessageMatching(report);
  }

  private static String result(String line) {
    Matcher found = RESULT.matcher(line);
    if (!found.find()) {
      return line.equals("restart") ? line : "";
    }
    return found.group(3) != null ? found.group(3) : found.group(1) + " " + found.group(2);
  }

  private static List<String> required() {
    List<String> all = new ArrayList<>(List.of("type=1", "type=2", "type=3", "type=4", "restart"));
    REQUIRED.forEach(
        (opcodes, errors) -> {
          for (String opcode : opcodes.split(" ")) {
            for (String error : errors.split(" ")) {
              all.add("op=" + opcode + " err=" + error);
            }
          }
        });
    return all;
  }
}
