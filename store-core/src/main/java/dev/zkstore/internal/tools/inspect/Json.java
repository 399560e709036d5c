package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Data;
import java.util.Base64;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** One JSON object, built field by field. Core may not bring a JSON library to users' tests. */
public final class Json {
  private final StringBuilder text = new StringBuilder(256).append('{');

  /**
   * Adds null, a number, another object, a collection of values, or data in base64. Any other value
   * becomes a string of its text.
   */
  public Json put(String name, @Nullable Object value) {
    key(name);
    append(value);
    return this;
  }

  /** Adds a value that is JSON already. */
  public Json raw(String name, CharSequence json) {
    key(name).append(json);
    return this;
  }

  Json hex(String name, long value) {
    return raw(name, '"' + Texts.hex(value) + '"');
  }

  private StringBuilder key(String name) {
    return text.append(text.length() > 1 ? ",\"" : "\"").append(name).append("\":");
  }

  private void append(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Json) {
      text.append(value);
    } else if (value instanceof Data data) {
      byte[] bytes = data.bytes();
      text.append(bytes == null ? "null" : '"' + Base64.getEncoder().encodeToString(bytes) + '"');
    } else if (value instanceof Collection<?> items) {
      int start = text.append('[').length();
      for (Object item : items) {
        text.append(text.length() > start ? "," : "");
        append(item);
      }
      text.append(']');
    } else {
      // The escapes of printable text are JSON's own.
      text.append(Texts.quote(value.toString().replace("\\", "\\\\").replace("\"", "\\\"")));
    }
  }

  @Override
  public String toString() {
    return text + "}";
  }
}
