package dev.zkstore.internal.trace;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.trace.TraceStep.Subject;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.Watch;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.trace.Step;
import dev.zkstore.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The file {@code trace.tsv} beside {@code version-2}. Its first line counts the steps, so that a
 * file which was cut short is known as such, and its second names the columns. Each further line is
 * a step, with two more fields for each part of a multi. Text has Java's backslash escapes.
 */
public final class TraceFile {
  public static final String NAME = "trace.tsv";

  private static final List<String> COLUMNS =
      List.of(
          "number kind time zxid client session request error operation path watch event detail"
              .split(" "));

  private TraceFile() {}

  public static void write(Path directory, Trace trace) {
    OutputFile.at(directory.resolve(NAME))
        .from(DataFiles.ofStore(directory))
        .writeText(out -> out.append(format(trace)));
  }

  /** The trace that is kept in this directory, if there is a directory. */
  public static Trace read(Optional<Path> directory) {
    Path file =
        directory
            .map(folder -> folder.resolve(NAME))
            .filter(Files::exists)
            .orElseThrow(
                () ->
                    new UnsupportedFeatureException(
                        "These files hold no trace. Only a test that failed keeps one"));
    try {
      return parse(Files.readString(file));
    } catch (IOException | IllegalArgumentException e) {
      throw new ZkStoreException(
          "Cannot read " + file + ": " + e.getMessage() + ". Delete the file to go on without it",
          e);
    }
  }

  public static String format(Trace trace) {
    StringBuilder text = new StringBuilder();
    text.append("steps\t" + trace.steps().size() + "\tdropped\t" + trace.dropped());
    text.append("\tlast\t" + trace.lastNumber() + "\n" + String.join("\t", COLUMNS) + "\n");
    for (Step step : trace.steps()) {
      List<Object> fields = new ArrayList<>();
      fields.addAll(List.of(step.number(), step.kind(), step.time(), Texts.hex(step.zxid())));
      fields.addAll(List.of(step.client(), Texts.hex(step.session()), step.request()));
      fields.addAll(List.of(error(step), name(step.operation()), escaped(step.path())));
      fields.addAll(List.of(name(step.watch()), name(step.event()), escaped(step.detail())));
      for (Step part : step.parts()) {
        fields.addAll(List.of(name(part.operation()), escaped(part.path())));
      }
      fields.forEach(field -> text.append(field).append('\t'));
      text.setCharAt(text.length() - 1, '\n');
    }
    return text.toString();
  }

  private static String error(Step step) {
    return step instanceof TraceStep known && step.error().orElse(null) == ErrorCode.UNKNOWN
        ? Integer.toString(known.errorCode())
        : name(step.error());
  }

  private static int errorCode(String field) {
    return field.matches("-?\\d+") ? Integer.parseInt(field) : ErrorCode.valueOf(field).code();
  }

  private static String name(Optional<? extends Enum<?>> value) {
    return value.map(Enum::name).orElse("");
  }

  /** In the escapes that {@link String#translateEscapes} reads. */
  private static String escaped(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' || Character.isISOControl(c)) {
        out.append('\\').append(Integer.toOctalString(01000 | c), 1, 4);
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  /** Throws {@link IllegalArgumentException} with the line at fault. */
  public static Trace parse(String text) {
    List<String> lines = text.lines().toList();
    List<Step> steps = new ArrayList<>();
    int line = 0;
    try {
      String[] counts = lines.get(0).split("\t", -1);
      int count = Integer.parseInt(counts[1]);
      long dropped = Long.parseLong(counts[3]);
      long last = Long.parseLong(counts[5]);
      for (line = 2; steps.size() < count; line++) {
        steps.add(step(lines.get(line).split("\t", -1)));
      }
      return new TraceSteps(List.copyOf(steps), dropped, last);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("line " + (line + 1) + " is damaged or missing", e);
    }
  }

  private static Step step(String[] fields) {
    List<Subject> parts = new ArrayList<>();
    for (int i = COLUMNS.size(); i < fields.length; i += 2) {
      parts.add(Subject.of(Operation.valueOf(fields[i]), fields[i + 1].translateEscapes(), null));
    }
    return new TraceStep(
        Long.parseLong(fields[0]),
        Step.Kind.valueOf(fields[1]),
        Long.parseLong(fields[2]),
        Texts.parseId(fields[3]),
        Integer.parseInt(fields[4]),
        Texts.parseId(fields[5]),
        new Subject(
            unlessEmpty(fields[8], Operation::valueOf),
            fields[9].translateEscapes(),
            unlessEmpty(fields[10], Watch.Kind::valueOf),
            unlessEmpty(fields[11], Step.Event::valueOf),
            List.copyOf(parts),
            fields[12].translateEscapes()),
        Long.parseLong(fields[6]),
        fields[7].isEmpty() ? 0 : errorCode(fields[7]));
  }

  private static <T> @Nullable T unlessEmpty(String field, Function<String, T> reader) {
    return field.isEmpty() ? null : reader.apply(field);
  }
}
