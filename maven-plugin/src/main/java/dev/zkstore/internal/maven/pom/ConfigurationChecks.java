package dev.zkstore.internal.maven.pom;

import dev.zkstore.internal.text.Problems;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Refuses the forms of a parameter that Maven would drop or misread without a word. */
final class ConfigurationChecks {
  private static final Set<String> MAVENS_ATTRIBUTES = Set.of("implementation", "default-value");

  private ConfigurationChecks() {}

  /** An ignored {@code <seed blank="/secrets">} would let the secrets through. */
  static void refuseAttributes(Xpp3Dom element) {
    for (String name : element.getAttributeNames()) {
      if (!MAVENS_ATTRIBUTES.contains(name) && !name.matches("(combine\\.|xml|xsi:).*")) {
        throw Problems.of(
            "<%s> has the attribute %s, but takes none. Put everything in its text, as in <seed>prod.snapshot keep=/app</seed>",
            element.getName(), name);
      }
    }
    List.of(element.getChildren()).forEach(ConfigurationChecks::refuseAttributes);
  }

  /** Maven cuts a list's own text at commas, which a fault rule has, and not at line breaks. */
  static void refuseBareList(Xpp3Dom element) {
    String name = element.getName();
    String text = Objects.toString(element.getValue(), "").strip();
    boolean hasLines = text.replaceAll("\\s*,\\s*", ",").lines().count() > 1;
    if ((name.equals("seeds") && hasLines)
        || (name.equals("faults") && (hasLines || text.contains(",")))) {
      throw Blame.on(
          name, text, "put each in a <" + name.substring(0, name.length() - 1) + "> of its own");
    }
  }

  /** Maven reads only the elements of a map, and only their own text. */
  static void refuseOtherThanSettings(Xpp3Dom settings) {
    String advice = "write each setting as an element of its name, as in ";
    String text = Objects.toString(settings.getValue(), "");
    if (!text.isBlank()) {
      throw Blame.on("settings", "...", advice + element(text));
    }
    for (Xpp3Dom entry : settings.getChildren()) {
      String value = Objects.toString(entry.getValue(), "");
      if (entry.getChildCount() > 0 || entry.getName().matches("settings?|property|set")) {
        throw Blame.on(entry.getName(), "...", advice + element(value));
      }
    }
  }

  /** The element that was meant by {@code name=value}. The value may be a password. */
  private static String element(String pair) {
    Matcher setting = Pattern.compile("\\s*([\\w.-]+)\\s*=").matcher(pair);
    return setting.lookingAt()
        ? "<%1$s>VALUE</%1$s>".formatted(setting.group(1).replaceFirst("^\\d", "zookeeper.$0"))
        : "<tickTime>200</tickTime>";
  }

  /** Maven takes every word but {@code true} for false, {@code yes} among them. */
  static void refuseOtherThanBoolean(String parameter, @Nullable Object value) {
    if (value instanceof String text && !text.strip().matches("(?i)true|false|")) {
      throw Blame.on(parameter, text, "write true or false");
    }
  }

  /** Maven gives null for an empty element, and for one with only an undefined property. */
  static void refuseEmptyEntry(String parameter, List<String> entries) {
    if (entries.contains("")) {
      throw Problems.of(
          "<%s> has an entry that is empty, or is a property that is not defined. Fill it in or remove it",
          parameter);
    }
  }
}
