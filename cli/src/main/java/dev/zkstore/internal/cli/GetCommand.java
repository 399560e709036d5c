package dev.zkstore.internal.cli;

import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.NodePrinter;
import dev.zkstore.model.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "get",
    description = "Prints one node's data, stat and ACL.",
    footer = {
      "",
      "Example:",
      "  zkstore get /var/lib/zookeeper /app/config --at 2026-03-01T12:00:00Z"
    })
final class GetCommand extends SourceCommand {
  @Mixin Options.At at;
  @Mixin Options.Form format;

  @Parameters(
      index = "1",
      paramLabel = "PATH",
      converter = Converters.NodePath.class,
      description = "The node.")
  String path;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Also write the data to this file, byte for byte.")
  @Nullable Path output;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    Node node = input.tree(at.value).get(path);
    if (output != null) {
      byte[] data = Objects.requireNonNullElse(node.data().bytes(), new byte[0]);
      input.output(output).write(out -> out.write(data));
    }
    NodePrinter.print(node, format.value, terminal::print);
  }
}
