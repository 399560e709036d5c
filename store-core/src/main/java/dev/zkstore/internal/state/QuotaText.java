package dev.zkstore.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The text of a quota's limits or usage node: {@code count=N,bytes=M}, and perhaps hard limits. */
public final class QuotaText {
  public static final String COUNT = "count";
  public static final String BYTES = "bytes";
  public static final String HARD_COUNT = "countHardLimit";
  public static final String HARD_BYTES = "byteHardLimit";

  private final Map<String, Long> values = new TreeMap<>();

  /**
   * Reads a node's data.
   *
   * @throws NumberFormatException if it is not quota text
   */
  public static QuotaText parse(byte @Nullable [] data) {
    QuotaText text = new QuotaText();
    if (data != null) {
      for (String pair : new String(data, UTF_8).split("[,;]+", -1)) {
        if (!pair.isEmpty()) {
          String[] parts = pair.split("=", -1);
          text.set(parts[0], Long.parseLong(parts.length > 1 ? parts[1] : ""));
        }
      }
    }
    return text;
  }

  /** The value, or -1 if it is not set. */
  public long get(String key) {
    return values.getOrDefault(key, -1L);
  }

  public QuotaText set(String key, long value) {
    values.put(key, value);
    return this;
  }

  public byte[] toBytes() {
    StringBuilder text =
        new StringBuilder(COUNT + "=" + get(COUNT) + "," + BYTES + "=" + get(BYTES));
    String separator = "=;";
    for (Map.Entry<String, Long> value : values.entrySet()) {
      if (!value.getKey().equals(COUNT) && !value.getKey().equals(BYTES)) {
        text.append(separator).append(value.getKey()).append('=').append(value.getValue());
        separator = ";";
      }
    }
    return text.toString().getBytes(UTF_8);
  }
}
