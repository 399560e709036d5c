package dev.zkstore.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run of the command line. */
record Cli(int exitCode, String out, String err) {
  /** Runs it in this JVM. */
  static Cli run(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode = Main.run(new Terminal(out, err, Optional.empty()), strings(args));
    return new Cli(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs it in this JVM, and demands exit code 0. */
  static Cli ok(Object... args) {
    Cli run = run(args);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run;
  }

  /** A JVM of its own, with these options. */
  static ProcessBuilder process(List<String> jvmOptions, Object... args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(strings(args)));
    return new ProcessBuilder(command);
  }

  /** A JVM of its own that starts quickly. */
  static ProcessBuilder process(Object... args) {
    return process(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), args);
  }

  static String[] strings(Object... args) {
    return Stream.of(args).map(String::valueOf).toArray(String[]::new);
  }

  List<String> lines() {
    return out.lines().toList();
  }

  List<JsonObject> json() {
    return out.lines().map(line -> JsonParser.parseString(line).getAsJsonObject()).toList();
  }
}
