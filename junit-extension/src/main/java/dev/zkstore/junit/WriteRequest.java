package dev.zkstore.junit;

import dev.zkstore.fault.Fault;
import dev.zkstore.fault.Firing;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.text.Glob;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A write as a client sent it. The log will not do for a sweep: it has no path for a failed write,
 * yet a rule counts those, as when Curator's first create finds no parent.
 *
 * @param parts the one operation, or those of a multi
 * @param taken whether an older rule fired on it. A sweep's rule counts it, but cannot fire on it
 */
record WriteRequest(boolean multi, List<Part> parts, boolean taken) {
  /** Makes any engine note every write among its fired faults, and changes nothing but timing. */
  static final Fault RECORDER =
      Fault.delay(Duration.ofMillis(1))
          .op(
              Operation.CREATE,
              Operation.DELETE,
              Operation.SET_DATA,
              Operation.SET_ACL,
              Operation.MULTI);

  private static final String MULTI = Operation.MULTI + " [";
  private static final Pattern BETWEEN_PARTS =
      Pattern.compile(
          Arrays.stream(Operation.values())
              .map(String::valueOf)
              .collect(Collectors.joining("|", ", (?=(?:", ") )")));

  record Part(Operation op, String path) {
    static Part parse(String text) {
      String[] words = text.split(" ", 2);
      Operation op =
          Arrays.stream(Operation.values())
              .filter(each -> each.toString().equals(words[0]))
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("Unknown request " + text));
      return new Part(op, words.length > 1 ? words[1] : "");
    }
  }

  /** The request that a rule fired on. */
  static WriteRequest of(Firing firing) {
    String text = firing.request();
    boolean taken = !firing.fault().equals(RECORDER);
    if (!text.startsWith(MULTI)) {
      return new WriteRequest(false, List.of(Part.parse(text)), taken);
    }
    String parts = text.substring(MULTI.length(), text.length() - 1);
    return new WriteRequest(
        true,
        BETWEEN_PARTS.splitAsStream(parts).filter(p -> !p.isEmpty()).map(Part::parse).toList(),
        taken);
  }

  /** Whether a rule with this {@code op} and {@code path} selects this request. */
  boolean isSelectedBy(Operation op, Glob path) {
    return parts.stream()
        .anyMatch(
            part ->
                (part.op() == op || (multi && op == Operation.MULTI)) && path.matches(part.path()));
  }
}
