package dev.zkstore.internal.client;

import dev.zkstore.internal.text.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Digest credentials. No message or {@code toString} ever shows them. */
public final class Credentials {
  public static final Credentials NONE = new Credentials(List.of());

  private final List<String> pairs;

  private Credentials(List<String> pairs) {
    this.pairs = pairs;
  }

  /**
   * Reads lines of {@code user:password}, passing over blank ones and comments.
   *
   * @param origin names the text in a message
   */
  public static Credentials parse(String text, String origin) {
    List<String> pairs = new ArrayList<>();
    int number = 0;
    for (String line : text.lines().map(String::strip).toList()) {
      number++;
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      } else if (line.indexOf(':') < 1) {
        throw Problems.of("Line %s of %s is not user:password", number, origin);
      }
      pairs.add(line);
    }
    if (pairs.isEmpty()) {
      throw Problems.of("There is no user:password in %s", origin);
    }
    return new Credentials(List.copyOf(pairs));
  }

  public Credentials and(Credentials more) {
    return new Credentials(Stream.concat(pairs.stream(), more.pairs.stream()).toList());
  }

  public boolean isEmpty() {
    return pairs.isEmpty();
  }

  List<String> pairs() {
    return pairs;
  }
}
