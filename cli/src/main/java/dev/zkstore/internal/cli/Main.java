package dev.zkstore.internal.cli;

import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.internal.tools.CoreLog;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, and what turns each kind of failure into a message and an exit code. */
@Command(
    name = "zkstore",
    description = "Opens, checks and serves ZooKeeper's files, and explores its clients.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      TreeCommand.class,
      GetCommand.class,
      LogCommand.class,
      DiffCommand.class,
      StatsCommand.class,
      ReportCommand.class,
      VerifyCommand.class,
      RepairCommand.class,
      SnapshotCommand.class,
      ExportCommand.class,
      PurgeCommand.class,
      ServeCommand.class,
      ExploreCommand.class,
      CaptureCommand.class,
      HelpCommand.class
    },
    footer = {
      "",
      "Exit codes: 0 done; 1 a refusal, damage, a difference or a finding; 2 wrong usage.",
      "",
      "Example:",
      "  zkstore tree /var/lib/zookeeper /app"
    })
public final class Main {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  final Terminal terminal;

  private Main(Terminal terminal) {
    this.terminal = terminal;
  }

  public static void main(String[] args) {
    Terminal terminal = Terminal.ofProcess();
    CoreLog.sendTo(terminal);
    System.exit(run(terminal, args));
  }

  static int run(Terminal terminal, String... args) {
    CommandLine line =
        Converters.registerOn(new CommandLine(new Main(terminal)))
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(terminal.out, true))
            .setParameterExceptionHandler((e, unused) -> wrongUsage(e, terminal))
            .setExecutionExceptionHandler((e, command, unused) -> failure(e, terminal));
    line.getCommandSpec().version("zkstore " + Main.class.getPackage().getImplementationVersion());
    // What follows the program's name is the program's.
    Objects.requireNonNull(line.getSubcommands().get("explore")).setStopAtPositional(true);
    layOutHelp(line);
    line.getSubcommands().values().forEach(Main::layOutHelp);
    try {
      for (int i = 0; i < args.length; i++) {
        Arguments.requireDecoded("Argument " + (i + 1), args[i]);
      }
      return line.execute(args);
    } catch (ZkStoreException e) {
      terminal.error(String.valueOf(e.getMessage()));
      return FAILED;
    } catch (OutOfMemoryError e) {
      terminal.error("Out of memory. Give Java more, as in: java -Xmx8g -jar zkstore.jar ...");
      return FAILED;
    }
  }

  private static void layOutHelp(CommandLine command) {
    command
        .getCommandSpec()
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(28);
  }

  private static int wrongUsage(ParameterException e, Terminal terminal) {
    CommandLine command = e.getCommandLine();
    if (command.getParent() == null && !(e instanceof UnmatchedArgumentException)) {
      terminal.say(command.getUsageMessage(CommandLine.Help.Ansi.OFF));
    }
    terminal.error(String.valueOf(e.getMessage()));
    if (e instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      terminal.say("Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?");
    }
    terminal.say("See " + command.getCommandSpec().qualifiedName() + " --help");
    return WRONG_USAGE;
  }

  private static int failure(Exception e, Terminal terminal) throws Exception {
    if (e instanceof ZkStoreException) {
      terminal.error(String.valueOf(e.getMessage()));
    } else if (e instanceof IOException || e instanceof UncheckedIOException) {
      terminal.error(e.toString());
    } else {
      throw e;
    }
    return FAILED;
  }
}
