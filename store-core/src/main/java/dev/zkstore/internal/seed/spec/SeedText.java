package dev.zkstore.internal.seed.spec;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text form of a seed. A location or value runs up to the next word that is followed by {@code
 * =}, so that file names keep their spaces and backslashes without any quoting.
 */
public final class SeedText {
  private static final Pattern OPTION = Pattern.compile("\\p{javaWhitespace}\\p{L}++=");

  /** Inside quotes, a quote is written twice. */
  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"");

  private final String text;
  private int position;

  private SeedText(String text) {
    this.text = text;
  }

  public static SeedSpec parse(String text) {
    String seed = text.stripLeading();
    if (seed.startsWith(SeedSpec.NODE)) {
      NodeText node = nodeOf(seed);
      return SeedSpec.of(node(node.path(), node.text()));
    }
    return SeedSpec.isInline(seed) ? SeedSpec.of(seed) : new SeedText(seed.strip()).spec();
  }

  public static String format(SeedSpec spec) {
    if (SeedSpec.isInline(spec.location())) {
      return spec.location();
    }
    StringBuilder out = new StringBuilder(quoteIfNeeded(spec.location()));
    for (SeedSpec.Option option : spec.options()) {
      out.append(' ').append(option.name()).append('=').append(quoteIfNeeded(option.value()));
    }
    return out.toString();
  }

  /** The location of a file, which is never mistaken for another kind of location. */
  public static String location(Path file) {
    if (!file.getFileSystem().equals(FileSystems.getDefault())) {
      throw Problems.of(
          "The seed %s is not on the default file system. Name it with classpath:, or copy it to disk",
          file.toUri());
    }
    String name = file.toString();
    return name.isEmpty() || !SeedSpec.isFile(name) ? "./" + name : name;
  }

  public static String node(String path, String data) {
    String problem = ZPaths.problem(path);
    if (problem != null) {
      throw new ZkStoreException(
          "The seeded node " + Texts.quote(path) + " has an invalid path: " + problem);
    }
    boolean plain = path.indexOf('=') < 0 && path.equals(path.strip());
    return SeedSpec.NODE + (plain ? path : quote(path)) + '=' + data;
  }

  /** The two halves of {@code node:/path=text}. */
  public record NodeText(String path, String text) {}

  public static NodeText nodeOf(String location) {
    SeedText reader = new SeedText(location);
    reader.position = SeedSpec.NODE.length();
    boolean quoted = location.startsWith("\"", reader.position);
    String path = quoted ? reader.quoted() : "";
    int equals = location.indexOf('=', reader.position);
    if (equals < 0 || (quoted && equals != reader.position)) {
      throw reader.problem("has no = after its path. Write node:/path=text");
    }
    String unquoted = location.substring(reader.position, equals);
    if (!unquoted.equals(unquoted.strip())) {
      throw reader.problem("has a space next to its path. Write node:/path=text");
    }
    return new NodeText(path + unquoted, location.substring(equals + 1));
  }

  private SeedSpec spec() {
    SeedSpec spec = SeedSpec.of(value());
    if (spec.location().isEmpty()) {
      throw problem("names no file. Write a path, or classpath: and a resource's name");
    }
    while (position < text.length()) {
      int equals = text.indexOf('=', position);
      String name = text.substring(position, equals).strip();
      position = equals + 1;
      if (!SeedSpec.isFilter(name) && spec.value(name) != null) {
        throw problem("gives " + name + " twice");
      }
      spec = spec.with(name, value());
    }
    return spec;
  }

  private String value() {
    if (text.startsWith("\"", position)) {
      String value = quoted();
      int next = nextOption(text, position);
      if (!text.substring(position, next).isBlank()) {
        throw problem("has text after a closing quote. Options are written name=value");
      }
      position = next;
      return value;
    }
    int start = position;
    position = nextOption(text, start);
    return text.substring(start, position).strip();
  }

  private String quoted() {
    Matcher quoted = QUOTED.matcher(text).region(position, text.length());
    if (!quoted.lookingAt()) {
      throw problem("has a quote that is not closed");
    }
    position = quoted.end();
    return quoted.group(1).replace("\"\"", "\"");
  }

  /** Where white space, letters and {@code =} next follow each other, or the end. */
  private static int nextOption(String text, int from) {
    Matcher option = OPTION.matcher(text);
    return option.find(from) ? option.start() : text.length();
  }

  private static String quoteIfNeeded(String value) {
    boolean plain =
        !value.startsWith("\"")
            && value.equals(value.strip())
            && nextOption(value, 0) == value.length();
    return plain ? value : quote(value);
  }

  private static String quote(String value) {
    return '"' + value.replace("\"", "\"\"") + '"';
  }

  private ZkStoreException problem(String predicate) {
    return Problems.of("The seed %s %s", Texts.quote(text), predicate);
  }
}
