package dev.zkstore.internal.text;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Wording that messages share. */
public final class Texts {
  private static final int NAMES_SHOWN = 10;

  private Texts() {}

  /** A zxid or session id as ZooKeeper prints it, such as {@code 0x1a}. */
  public static String hex(long value) {
    return "0x" + Long.toHexString(value);
  }

  /**
   * Reads a zxid or session id: hexadecimal after {@code 0x}, otherwise decimal.
   *
   * @throws NumberFormatException if it is neither
   */
  public static long parseId(String text) {
    return text.regionMatches(true, 0, "0x", 0, 2)
        ? Long.parseUnsignedLong(text.substring(2), 16)
        : Long.parseLong(text);
  }

  /**
   * Escapes whatever could move a terminal's cursor, reorder a line or hide in it, and lone
   * surrogates, which no encoding can write.
   */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      int type = Character.getType(c);
      i += Character.charCount(c);
      if (c == '\n' || c == '\r' || c == '\t') {
        out.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      } else if (type == Character.CONTROL
          || type == Character.FORMAT
          || type == Character.SURROGATE
          || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR) {
        for (char unit : Character.toChars(c)) {
          out.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
        }
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.toString();
  }

  /** At most the first {@code limit} chars, and never half of a surrogate pair. */
  public static String cut(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    boolean splits = limit > 0 && Character.isHighSurrogate(text.charAt(limit - 1));
    return text.substring(0, splits ? limit - 1 : limit);
  }

  /** A user's text for a message: printable, and in quotes so that its ends show. */
  public static String quote(String text) {
    return '"' + printable(text) + '"';
  }

  /** Such as {@code 1 txn} or {@code 1,200 txns}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** The first ten names between commas, and a count of the rest. */
  public static String some(List<String> names) {
    int shown = Math.min(names.size(), NAMES_SHOWN);
    return printable(String.join(", ", names.subList(0, shown)))
        + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
  }

  /** The sentence that offers the nearest choice for a word that is not one of them. */
  public static String didYouMean(String word, Collection<String> choices) {
    return "Did you mean " + nearest(word, choices) + "?";
  }

  /** Text that was pasted or read from a file, without the mark that Windows editors put first. */
  public static String withoutBom(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The choice that takes the fewest edits to reach from {@code word}, ignoring case. */
  public static String nearest(String word, Collection<String> choices) {
    String best = "";
    int bestDistance = Integer.MAX_VALUE;
    for (String choice : choices) {
      int distance = distance(word.toLowerCase(Locale.ROOT), choice.toLowerCase(Locale.ROOT));
      if (distance < bestDistance) {
        best = choice;
        bestDistance = distance;
      }
    }
    return best;
  }

  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
