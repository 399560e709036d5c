package dev.zkstore.internal.cli;

import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.Format;
import dev.zkstore.internal.tools.inspect.LogFilter;
import dev.zkstore.internal.tools.inspect.LogPrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "log",
    description = "Prints txns, with each multi decoded.",
    footer = {
      "",
      "Example:",
      "  zkstore log /var/lib/zookeeper --path /locks --op create,delete --follow"
    })
final class LogCommand extends SourceCommand {
  @Option(
      names = "--path",
      paramLabel = "GLOB",
      description =
          "Txns on this path or below it. * is any text in a name, ** any at all. Repeatable.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--op",
      split = ",",
      paramLabel = "OP",
      description = "Such as create, setData, delete, multi, closeSession or error.")
  List<String> ops = new ArrayList<>();

  @Option(
      names = "--session",
      split = ",",
      paramLabel = "ID",
      description = "Txns of these sessions.")
  List<String> sessions = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "POINT",
      description = "The first zxid (0x1b7) or time (2026-03-01T12:00:00Z).")
  @Nullable String from;

  @Option(names = "--to", paramLabel = "POINT", description = "The last zxid or time.")
  @Nullable String to;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on printing as a running server writes.")
  boolean follow;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), jsonl, or zookeeper for LogFormatter's lines.")
  Format format = Format.TEXT;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    LogFilter filter = fromOptions(() -> new LogFilter(paths, ops, sessions, from, to));
    LogPrinter printer = new LogPrinter(input, filter, format, terminal::print);
    if (follow) {
      printer.follow(terminal.out);
    } else {
      printer.print();
    }
  }
}
