package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;

/** A place in a history to restore up to. Its text is the form that {@link #parse} reads. */
public sealed interface Point {
  static Point latest() {
    return new Latest();
  }

  /** Up to and including this txn. */
  static Point zxid(long zxid) {
    if (zxid < 0) {
      throw Problems.of("A zxid cannot be negative, as %s is", zxid);
    }
    return new AtZxid(zxid);
  }

  /** The txns before the first one that is later than this. */
  static Point instant(Instant instant) {
    return new AtInstant(instant);
  }

  /** Reads {@code latest}, a zxid, or an ISO 8601 time with its offset. */
  static Point parse(String text) {
    String trimmed = text.strip();
    try {
      if (trimmed.equalsIgnoreCase("latest")) {
        return latest();
      }
      return trimmed.indexOf(':') < 0
          ? zxid(Texts.parseId(trimmed))
          : instant(OffsetDateTime.parse(trimmed.replace(' ', 'T')).toInstant());
    } catch (NumberFormatException | DateTimeParseException e) {
      throw new ZkStoreException(
          Texts.quote(text)
              + " is not a point in the history. Write a zxid (0x1a3, or 419 in decimal) or a time"
              + " with its zone (2026-03-01T14:30:00Z, 2026-03-01T15:30:00+01:00)",
          e);
    }
  }

  /** All that the files hold. */
  record Latest() implements Point {
    @Override
    public String toString() {
      return "latest";
    }
  }

  /** See {@link Point#zxid}. */
  record AtZxid(long value) implements Point {
    @Override
    public String toString() {
      return Texts.hex(value);
    }
  }

  /** See {@link Point#instant}. */
  record AtInstant(Instant value) implements Point {
    @Override
    public String toString() {
      return value.toString();
    }
  }
}
