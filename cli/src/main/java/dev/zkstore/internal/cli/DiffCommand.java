package dev.zkstore.internal.cli;

import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.DiffPrinter;
import dev.zkstore.model.Tree;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Compares two sources, or two points of one. Exits with 1 if they differ.",
    footer = {
      "",
      "Examples:",
      "  zkstore diff monday.zip tuesday.zip --path /app",
      "  zkstore diff /var/lib/zookeeper --from 2026-03-01T12:00:00Z"
    })
final class DiffCommand extends SourceCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "The source of the new tree. The default is SOURCE.")
  @Nullable Path other;

  @Option(names = "--other-logs", paramLabel = "DIR", description = "The dataLogDir of OTHER.")
  @Nullable Path otherLogs;

  @Option(
      names = "--from",
      paramLabel = "POINT",
      description =
          "The zxid or time of the old tree. The default is the latest of two sources, and the"
              + " earliest of one.")
  @Nullable Point from;

  @Option(
      names = "--to",
      paramLabel = "POINT",
      description = "The zxid or time of the new tree. The default is the latest.")
  Point to = Point.latest();

  @Option(
      names = "--path",
      paramLabel = "PATH",
      converter = Converters.NodePath.class,
      description = "Compare only this subtree.")
  String path = "/";

  @Option(names = "--stats", description = "Also compare zxids, times and versions.")
  boolean stats;

  @Mixin Options.Form format;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    if (other == null && otherLogs != null) {
      throw wrongUsage("--other-logs needs a second source");
    }
    if (other != null) {
      try (Input second = new Input(other, otherLogs, terminal)) {
        print(input.tree(from == null ? Point.latest() : from), second.tree(to), terminal);
      }
    } else if (from == null && input.hasOneTree()) {
      throw wrongUsage(source + " has no log, and so only one tree. Name a second source");
    } else {
      print(input.treeToCompareFrom(from), input.tree(to), terminal);
    }
  }

  private void print(Tree before, Tree after, Terminal terminal) throws IOException {
    exitCode = Main.FAILED;
    if (DiffPrinter.print(before, after, path, stats, format.value, terminal::print) == 0) {
      exitCode = Main.OK;
    }
  }
}
