package dev.zkstore.internal.cli;

import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Input;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "snapshot",
    description = "Writes a source's tree and sessions as one snapshot.",
    footer = {"", "Example:", "  zkstore snapshot backup.zip --at 0x1b7 -o prod.snapshot"})
final class SnapshotCommand extends SourceCommand {
  @Mixin Options.At at;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "A file, compressed if it ends in .gz or .snappy; or a folder, by default this one, in"
              + " which it gets ZooKeeper's name for it.")
  String output = ".";

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    State tree = input.tree(at.value);
    Path named = Path.of(output);
    // A Path forgets the slash that asks for a new folder.
    boolean folder =
        Files.isDirectory(named) || output.endsWith("/") || output.endsWith(File.separator);
    Path file = folder ? named.resolve(Snapshots.name(tree.zxid())) : named;
    OutputFile snapshot = input.snapshotOutput(file);
    terminal.during(
        "Writing",
        () -> {
          Snapshots.write(tree, snapshot, compression(file));
          return file;
        });
    terminal.result(
        "Wrote %s at zxid %s to %s"
            .formatted(Texts.count(tree.size(), "node"), Texts.hex(tree.zxid()), file));
  }

  /** ZooKeeper goes by the extension when it reads, so the name must not mislead it. */
  private static String compression(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".gz") ? "gz" : name.endsWith(".snappy") ? "snappy" : "";
  }
}
