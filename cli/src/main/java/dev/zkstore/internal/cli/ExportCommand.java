package dev.zkstore.internal.cli;

import dev.zkstore.internal.seed.yaml.YamlExport;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.model.Tree;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Writes the tree or a subtree as a YAML seed.",
    footer = {"", "Example:", "  zkstore export prod.snapshot /app -o src/test/resources/app.yaml"})
final class ExportCommand extends SourceCommand {
  @Mixin Options.Top top;
  @Mixin Options.At at;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The default is standard output.")
  @Nullable Path output;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    Tree tree = input.tree(at.value);
    if (output == null) {
      YamlExport.write(tree, top.path, terminal.out);
      return;
    }
    input.output(output).writeText(out -> YamlExport.write(tree, top.path, out));
    terminal.result("Wrote " + output);
  }
}
