package dev.zkstore.internal.seed.spec;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A seed's location and its checked options, in the order in which they were given. */
public record SeedSpec(String location, List<Option> options) {
  public static final String CLASSPATH = "classpath:";
  public static final String MAVEN = "mvn:";
  public static final String NODE = "node:";
  public static final String YAML = "yaml:";

  private static final List<String> NAMES =
      List.of("logs", "at", "under", "keep", "drop", "blank", "acls", "sessions");

  /** One {@code name=value}. */
  public record Option(String name, String value) {}

  public static SeedSpec of(String location) {
    return new SeedSpec(location, List.of());
  }

  /** Whether the location is the content itself. */
  public static boolean isInline(String location) {
    return location.startsWith(NODE) || location.startsWith(YAML);
  }

  static boolean isFile(String location) {
    return !isInline(location) && !location.startsWith(CLASSPATH) && !location.startsWith(MAVEN);
  }

  public static Path file(String location) {
    try {
      return Path.of(location);
    } catch (InvalidPathException e) {
      throw new ZkStoreException(
          "The seed " + Texts.quote(location) + " is not a file name: " + e.getReason(), e);
    }
  }

  public SeedSpec withLocation(String newLocation) {
    return new SeedSpec(newLocation, options);
  }

  public SeedSpec resolveAgainst(Path base) {
    String logs = value("logs");
    SeedSpec moved = withLocation(resolve(base, location));
    return logs == null ? moved : moved.with("logs", resolve(base, logs));
  }

  private static String resolve(Path base, String location) {
    return isFile(location) ? SeedText.location(base.resolve(file(location))) : location;
  }

  /** Adds a filter, or sets any other option. */
  public SeedSpec with(String name, String value) {
    if (isInline(location)) {
      throw Problems.of(
          "Nodes written in code take no option such as %s. Put them in a YAML file", name);
    }
    List<Option> changed = new ArrayList<>(options);
    changed.removeIf(option -> !isFilter(name) && option.name.equals(name));
    changed.add(new Option(name, checked(name, value)));
    return new SeedSpec(location, List.copyOf(changed));
  }

  static boolean isFilter(String name) {
    return name.equals("keep") || name.equals("drop") || name.equals("blank");
  }

  private String checked(String name, String value) {
    if (!NAMES.contains(name)) {
      throw problem(
          "has no option %s. %s If it is part of the file's name, put that name in double quotes"
              .formatted(Texts.quote(name), Texts.didYouMean(name, NAMES)));
    }
    if (value.isEmpty()) {
      throw problem("has no value after " + name + "=");
    }
    if (name.equals("acls")) {
      return oneOf(name, value, List.of("open"));
    } else if (name.equals("sessions")) {
      return oneOf(name, value, List.of("drop", "keep", "expire"));
    }
    String invalid = isFilter(name) || name.equals("under") ? ZPaths.problem(value) : null;
    if (invalid != null) {
      throw problem("has " + name + "=" + Texts.quote(value) + ", which is no path: " + invalid);
    }
    return value;
  }

  private String oneOf(String name, String value, List<String> choices) {
    String word = value.toLowerCase(Locale.ROOT);
    if (!choices.contains(word)) {
      throw problem(
          "has " + name + "=" + Texts.quote(value) + ". Write " + String.join(" or ", choices));
    }
    return word;
  }

  ZkStoreException problem(String predicate) {
    return Problems.of("The seed %s %s", Texts.quote(location), predicate);
  }

  public @Nullable String value(String name) {
    List<String> values = values(name);
    return values.isEmpty() ? null : values.get(0);
  }

  public List<String> values(String name) {
    return options.stream().filter(option -> option.name.equals(name)).map(Option::value).toList();
  }
}
