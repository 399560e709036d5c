package dev.zkstore.internal.cli;

import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has: the terminal, and an exit code that outlives a closed pipe. */
abstract class BaseCommand implements Callable<Integer> {
  @ParentCommand private Main main;
  @Spec private CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Set it before printing the reason, since the reader may stop at any line. */
  int exitCode = Main.OK;

  abstract void run(Terminal terminal) throws IOException;

  @Override
  public final Integer call() throws IOException {
    Terminal terminal = main.terminal;
    try {
      try {
        run(terminal);
      } finally {
        terminal.clearProgress();
        terminal.out.flush();
      }
    } catch (Terminal.ClosedPipe e) {
      // The reader has all that it wants.
    }
    return exitCode;
  }

  ParameterException wrongUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  /** Builds a value from options, so that the core's refusal of them counts as wrong usage. */
  <T> T fromOptions(Supplier<T> builder) {
    try {
      return builder.get();
    } catch (ZkStoreException e) {
      throw wrongUsage(String.valueOf(e.getMessage()));
    }
  }
}
