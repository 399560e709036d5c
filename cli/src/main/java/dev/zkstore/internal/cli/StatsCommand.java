package dev.zkstore.internal.cli;

import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.Stats;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stats",
    description = "Prints the largest subtrees, and the busiest paths and sessions.",
    footer = {"", "Example:", "  zkstore stats /var/lib/zookeeper --top 20"})
final class StatsCommand extends SourceCommand {
  @Option(
      names = "--top",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "How many of each. The default is 10.")
  int top = 10;

  @Mixin Options.Form format;

  @Override
  void run(Input input, Terminal terminal) throws IOException {
    new Stats(top, format.value, terminal::print).print(input);
  }
}
