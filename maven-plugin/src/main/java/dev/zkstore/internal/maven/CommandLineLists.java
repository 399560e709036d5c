package dev.zkstore.internal.maven;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists and maps as one property each. Maven's own splitting would cut values at every comma. */
final class CommandLineLists {
  private static final Pattern BEFORE_A_SETTING = Pattern.compile(",(?=\\s*[\\w.]+\\s*=)");

  private CommandLineLists() {}

  static List<String> seeds(@Nullable String text) {
    return split(text, Pattern.compile(","));
  }

  /** A rule has commas of its own, as in {@code op=create,delete}. */
  static List<String> faults(@Nullable String text) {
    return split(text, Pattern.compile(";"));
  }

  /** A comma ends a setting only before the next {@code name=}. */
  static Map<String, String> settings(@Nullable String text) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String pair : split(text, BEFORE_A_SETTING)) {
      int equals = pair.indexOf('=');
      if (equals <= 0) {
        throw new ZkStoreException(
            "-Dzkstore.settings has "
                + Texts.quote(pair)
                + ", which is not name=value. Write it as in tickTime=200,skipACL=yes");
      }
      settings.put(pair.substring(0, equals).strip(), pair.substring(equals + 1).strip());
    }
    return settings;
  }

  private static List<String> split(@Nullable String text, Pattern separator) {
    return text == null
        ? List.of()
        : separator.splitAsStream(text).map(String::strip).filter(s -> !s.isEmpty()).toList();
  }
}
