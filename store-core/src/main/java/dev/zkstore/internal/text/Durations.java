package dev.zkstore.internal.text;

import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as users write them: a whole number and a unit, such as {@code 250ms}. */
public final class Durations {
  private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
  private static final long[] MILLIS = {86_400_000, 3_600_000, 60_000, 1000, 1};
  private static final Pattern FORM = Pattern.compile("(\\d{1,13}) ?(ms|s|m|h|d)");

  private Durations() {}

  /**
   * Reads a duration.
   *
   * @throws IllegalArgumentException with a message that shows the right form
   */
  public static Duration parse(String text) {
    Matcher matcher = FORM.matcher(text);
    if (matcher.matches()) {
      long amount = Long.parseLong(matcher.group(1));
      long unit = MILLIS[UNITS.indexOf(matcher.group(2))];
      if (amount <= Long.MAX_VALUE / unit) {
        return Duration.ofMillis(amount * unit);
      }
    }
    throw new IllegalArgumentException(
        Texts.quote(text)
            + " is not a duration. Write a whole number and ms, s, m, h or d, as in 250ms");
  }

  /** Writes whole milliseconds in the largest unit that loses nothing. */
  public static String format(Duration duration) {
    long millis = duration.toMillis();
    int unit = millis == 0 ? MILLIS.length - 1 : 0;
    while (millis % MILLIS[unit] != 0) {
      unit++;
    }
    return millis / MILLIS[unit] + UNITS.get(unit);
  }
}
