package dev.zkstore.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** The commands and their flags are what the checked-in listing says. */
class CommandsApiTest {
  @Test
  void areAsListed() throws IOException {
    List<String> lines =
        List.of(Main.class.getAnnotation(CommandLine.Command.class).subcommands()).stream()
            .map(command -> new CommandLine(command).getCommandSpec())
            .flatMap(
                spec ->
                    spec.args().stream()
                        .map(
                            arg ->
                                spec.name()
                                    + " "
                                    + (arg instanceof CommandLine.Model.OptionSpec option
                                        ? String.join(" ", option.names())
                                        : arg.paramLabel())))
            .sorted()
            .toList();
    Path actual = Files.write(Path.of("target", "commands.txt"), lines);
    assertThat(actual)
        .as("To add to the API, copy " + actual + " to config/api")
        .hasSameTextualContentAs(Path.of("../config/api/commands.txt"));
  }
}
