package dev.zkstore.internal.cli;

import dev.zkstore.Engine;
import dev.zkstore.explore.Explorer;
import dev.zkstore.explore.Finding;
import dev.zkstore.explore.StepKind;
import dev.zkstore.internal.engine.apache.ZooKeeperClassPath;
import dev.zkstore.internal.explore.search.BadOptionException;
import dev.zkstore.internal.launch.StoreBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explore",
    description =
        "Runs a program again and again, each time against a fresh store and under other faults."
            + " Exits with 1 if that makes it fail.",
    footer = {
      "",
      "The program finds the store in the variable " + Program.CONNECT_STRING + ".",
      "",
      "Example:",
      "  zkstore explore --time 30s --seed app.yaml -- python3 test_queue.py"
    })
final class ExploreCommand extends BaseCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "The program and its arguments. Any exit code but 0 is a failure.")
  List<String> command;

  @Mixin Options.Start start;

  @Option(
      names = "--time",
      paramLabel = "DURATION",
      description = "Try no further plan after this long. The default is 60s.")
  @Nullable Duration time;

  @Option(
      names = "--runs",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Try at most N plans. The default is 200, or no limit with --time.")
  @Nullable Integer runs;

  @Option(
      names = "--replay",
      paramLabel = "PLAN",
      description = "Run this plan in place of a search. Repeatable.")
  List<String> replays = new ArrayList<>();

  @Option(
      names = "--steps",
      split = ",",
      paramLabel = "KIND",
      description = "The kinds of step: ${COMPLETION-CANDIDATES}. The default is all.")
  List<StepKind> steps = List.of(StepKind.values());

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "The most steps in a plan. The default is 3.")
  @Nullable Integer maxSteps;

  @Option(
      names = "--path",
      paramLabel = "GLOB",
      description = "Let steps happen only on these paths. Repeatable.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--random-name",
      paramLabel = "GLOB",
      description = "Paths that differ from run to run, where that is not noticed. Repeatable.")
  List<String> randomNames = new ArrayList<>();

  @Option(
      names = "--tolerate",
      split = ",",
      paramLabel = "CODE",
      converter = Converters.Count.class,
      description = "Exit codes with which the program may give up after a fault.")
  List<Integer> tolerated = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "End a run after this long, as hung.")
  @Nullable Duration timeout;

  @Option(
      names = "--search-seed",
      paramLabel = "N",
      description = "Another number tries the plans in another order.")
  long searchSeed;

  @Option(names = "--stop-at-first", description = "End the search at its first finding.")
  boolean stopAtFirst;

  @Option(
      names = "--zookeeper",
      paramLabel = "DIR",
      description = "Run against the real ZooKeeper, 3.6 to 3.9, whose jars are in DIR or DIR/lib.")
  @Nullable Path zooKeeper;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where findings keep their files and reports. The default is ${DEFAULT-VALUE}.")
  Path output = Path.of("zkstore-findings");

  @Override
  void run(Terminal terminal) throws IOException {
    Explorer explorer = fromOptions(this::explorer).onProgress(terminal::say);
    try (Program program = new Program(command, tolerated)) {
      explorer.onFinding(finding -> show(finding, program, terminal)).explore(program);
    } catch (BadOptionException e) {
      throw wrongUsage(String.valueOf(e.getMessage()));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Explorer explorer() {
    StoreBuilder store = start.builder();
    if (zooKeeper != null) {
      store.engine(Engine.apache().classPath(ZooKeeperClassPath.installedIn(zooKeeper)));
    }
    Explorer explorer =
        Explorer.of(store)
            .name(String.join(" ", command))
            .otherProcess()
            .steps(steps.toArray(StepKind[]::new))
            .paths(paths.toArray(String[]::new))
            .randomNames(randomNames.toArray(String[]::new))
            .tolerate(Program.Tolerable.class)
            .seed(searchSeed)
            .replay(replays.toArray(String[]::new))
            .replayHint(plan -> "--replay \"" + plan + "\"")
            .keepIn(output);
    Optional.ofNullable(time).ifPresent(explorer::time);
    Optional.ofNullable(runs).ifPresent(explorer::runs);
    Optional.ofNullable(maxSteps).ifPresent(explorer::maxSteps);
    Optional.ofNullable(timeout).ifPresent(explorer::timeout);
    return stopAtFirst ? explorer.stopAtFirst() : explorer;
  }

  private void show(Finding finding, Program program, Terminal terminal) {
    exitCode = Main.FAILED;
    String hung = finding.error() instanceof Program.Failed ? "" : program.outputOfLastHang();
    try {
      for (String line : (finding.message() + hung + "\n\n").lines().toList()) {
        terminal.result(line);
      }
      terminal.out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
