package dev.zkstore.internal.cli;

import dev.zkstore.internal.disk.restore.Repaired;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "repair",
    description = "Writes the sound part to a new directory, and says what was lost.",
    footer = {"", "Example:", "  zkstore repair /var/lib/zookeeper -o repaired"})
final class RepairCommand extends SourceCommand {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "A directory that is missing or empty.")
  Path output;

  @Option(
      names = "--keep-damaged",
      description = "Keep a record with a bad checksum if it still parses, and those after it.")
  boolean keepDamaged;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    input.files().warnings().forEach(input::warn);
    Repaired repaired = input.files().repair(output, keepDamaged);
    repaired.warnings().forEach(input::warn);
    terminal.result(
        "Wrote %s, which holds %s and restores to zxid %s."
            .formatted(
                output, Texts.count(repaired.txnsKept(), "txn"), Texts.hex(repaired.lastZxid())));
    List<String> losses = new ArrayList<>(repaired.inDoubt());
    losses.addAll(repaired.lost());
    for (String loss : losses.isEmpty() ? List.of("Nothing was lost.") : losses) {
      terminal.result(loss);
    }
  }
}
