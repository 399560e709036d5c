package dev.zkstore.internal.cli;

import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Writes one HTML page with the timeline, the txns and the tree at each of them.",
    footer = {"", "Example:", "  zkstore report target/zkstore/default -o report.html"})
final class ReportCommand extends SourceCommand {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The default is report.html.")
  Path output = Path.of("report.html");

  @Option(
      names = "--title",
      paramLabel = "TEXT",
      description = "The page's heading. The default is SOURCE.")
  @Nullable String title;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    Report.write(input, Objects.requireNonNullElse(title, source.toString()), input.output(output));
    terminal.result("Wrote " + output);
  }
}
