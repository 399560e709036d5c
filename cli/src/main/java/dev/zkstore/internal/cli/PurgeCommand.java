package dev.zkstore.internal.cli;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "purge",
    description = "Deletes the files that the newest snapshots make unnecessary, and lists them.",
    footer = {"", "Example:", "  zkstore purge /var/lib/zookeeper --keep 5 --dry-run"})
final class PurgeCommand extends SourceCommand {
  private static final int LEAST_KEPT = 3;

  @Option(
      names = "--keep",
      paramLabel = "N",
      description = "How many snapshots stay: at least 3, the default.")
  int keep = LEAST_KEPT;

  @Option(names = "--dry-run", description = "List the files, and delete nothing.")
  boolean dryRun;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    if (keep < LEAST_KEPT) {
      throw wrongUsage("--keep must be at least " + LEAST_KEPT + ", as in ZooKeeper");
    }
    input.files().warnings().forEach(input::warn);
    List<Path> files = input.files().purge(keep, dryRun);
    for (Path file : files) {
      terminal.result(file.toString());
    }
    terminal.out.flush();
    terminal.say((dryRun ? "Would delete " : "Deleted ") + Texts.count(files.size(), "file") + ".");
  }
}
