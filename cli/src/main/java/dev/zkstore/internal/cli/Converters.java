package dev.zkstore.internal.cli;

import dev.zkstore.fault.Fault;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.internal.tools.inspect.Format;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.seed.Seed;
import java.time.Duration;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. One that the core refuses is wrong usage, in the core's words. */
final class Converters {
  private Converters() {}

  static CommandLine registerOn(CommandLine line) {
    return line.registerConverter(Point.class, text -> parse(Point::parse, text))
        .registerConverter(Format.class, text -> parse(Format::parse, text))
        .registerConverter(Seed.class, text -> parse(Seed::parse, text))
        .registerConverter(Fault.class, text -> parse(Fault::parse, text))
        .registerConverter(Duration.class, text -> parse(Durations::parse, text));
  }

  private static <T> T parse(Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (ZkStoreException | IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  /** A node's path as people type it. */
  static final class NodePath implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      return parse(Arguments::nodePath, text);
    }
  }

  /** A number that cannot be negative. */
  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("\\d{1,9}")) {
        throw new TypeConversionException(
            Texts.quote(text) + " is not a whole number from 0 to 999999999");
      }
      return Integer.valueOf(text);
    }
  }

  static final class TextOrJson implements ITypeConverter<Format> {
    @Override
    public Format convert(String text) {
      if (!text.matches("(?i)text|jsonl")) {
        throw new TypeConversionException(Texts.quote(text) + " is not text or jsonl");
      }
      return Format.parse(text);
    }
  }
}
