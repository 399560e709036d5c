package dev.zkstore.internal.cli;

import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.TreePrinter;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tree",
    description = "Prints the tree or a subtree, a line for each node.",
    footer = {"", "Example:", "  zkstore tree backup.zip /app --depth 2 --at 0x1b7"})
final class TreeCommand extends SourceCommand {
  @Mixin Options.Top top;
  @Mixin Options.At at;

  @Option(
      names = "--depth",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Go at most N levels below the top node.")
  int depth = Integer.MAX_VALUE;

  @Mixin Options.Form format;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    TreePrinter.print(input.tree(at.value), top.path, depth, format.value, terminal::print);
  }
}
