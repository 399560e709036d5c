package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.Format;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that prints what the command of the same name prints. */
abstract class PrintingMojo extends InspectingMojo {
  /** {@code text} or {@code jsonl}; for {@code log} also {@code zookeeper}. */
  @Parameter(property = "zkstore.format", defaultValue = "text")
  private String format;

  /** Writes the result to this file, in UTF-8, and not to the build's log. */
  @Parameter(property = "zkstore.outputFile")
  private @Nullable File outputFile;

  final void print(
      Input input, List<Path> alsoRead, IOBiConsumer<Format, IoConsumer<String>> printer)
      throws IOException {
    Format chosen = about("format", format, () -> Format.parse(format));
    if (outputFile == null) {
      printer.accept(chosen, lines -> List.of(lines.split("\n", -1)).forEach(getLog()::info));
    } else {
      output("outputFile", resolve(outputFile), input, alsoRead)
          .writeText(out -> printer.accept(chosen, lines -> out.append(lines).append('\n')));
      getLog().info("Wrote " + resolve(outputFile));
    }
  }
}
