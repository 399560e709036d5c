package dev.zkstore.internal.config;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to the user's settings. It notes each name asked for, so what is left is unknown.
 */
public final class SettingsReader {
  private final Map<String, String> given;
  private final List<String> known = new ArrayList<>();

  public SettingsReader(Map<String, String> given) {
    this.given = given;
  }

  public static ZkStoreException invalid(String name, String value, String expected) {
    return new SettingRefusal(
        name,
        "The setting %s is %s, but must be %s"
            .formatted(Texts.printable(name), Texts.quote(value), expected));
  }

  boolean isEmpty() {
    return given.isEmpty();
  }

  public boolean has(String name) {
    return given.containsKey(name);
  }

  public @Nullable String text(String name) {
    known.add(name);
    return given.get(name);
  }

  public String text(String name, String ifAbsent) {
    String value = text(name);
    return value == null ? ifAbsent : value;
  }

  /** The items of a list with commas between them; null if the setting is absent. */
  public @Nullable List<String> list(String name) {
    String value = text(name);
    return value == null
        ? null
        : Arrays.stream(value.split(","))
            .map(String::strip)
            .filter(item -> !item.isEmpty())
            .toList();
  }

  /** The settings whose names start with {@code prefix}, by the rest of their names. */
  public Map<String, String> family(String prefix) {
    known.add(prefix + "NAME");
    Map<String, String> members = new LinkedHashMap<>();
    for (Map.Entry<String, String> setting : given.entrySet()) {
      if (setting.getKey().startsWith(prefix)) {
        known.add(setting.getKey());
        members.put(setting.getKey().substring(prefix.length()), setting.getValue());
      }
    }
    return members;
  }

  /** ZooKeeper wants true or false for some settings and yes or no for others; either will do. */
  public boolean flag(String name, boolean ifAbsent) {
    String value = text(name);
    if (value == null) {
      return ifAbsent;
    }
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> true;
      case "false", "no" -> false;
      default -> throw invalid(name, value, "true or false (or yes or no)");
    };
  }

  public long number(String name, long ifAbsent, long min, long max) {
    String value = text(name);
    if (value == null) {
      return ifAbsent;
    }
    String expected = "a whole number from " + min + " to " + max;
    long number;
    try {
      number = Texts.parseId(value);
    } catch (NumberFormatException e) {
      throw invalid(name, value, expected);
    }
    if (number < min || number > max) {
      throw invalid(name, value, expected);
    }
    return number;
  }

  public int integer(String name, int ifAbsent, int min) {
    return (int) number(name, ifAbsent, min, Integer.MAX_VALUE);
  }

  /** One of the choices, in lower case. The first is the default. */
  public String choice(String name, List<String> choices) {
    String value = text(name, choices.get(0));
    if (!choices.contains(value.toLowerCase(Locale.ROOT))) {
      throw invalid(
          name, value, "one of " + String.join(", ", choices.stream().map(Texts::quote).toList()));
    }
    return value.toLowerCase(Locale.ROOT);
  }

  /** Refuses what nobody asked for, or notes it if it is a real setting that cannot matter here. */
  public void finish() {
    for (Map.Entry<String, String> setting : given.entrySet()) {
      if (!known.contains(setting.getKey())) {
        ForeignSettings.judge(setting.getKey(), setting.getValue(), known);
      }
    }
  }
}
