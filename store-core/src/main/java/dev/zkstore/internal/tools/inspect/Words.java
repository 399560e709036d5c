package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.Node;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** How values read in text output and in the report. Every result is printable. */
public final class Words {
  private static final int BRIEF_BYTES = 120;
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private Words() {}

  public static String acl(List<Acl> acl) {
    return Texts.printable(acl.stream().map(Acl::toString).collect(Collectors.joining(",")));
  }

  public static String error(int code) {
    return ErrorCode.of(code).map(String::valueOf).orElse(Integer.toString(code));
  }

  /** At most the first {@code limit} bytes, and then the size. No character is cut in two. */
  public static String brief(Data data, int limit) {
    byte[] bytes = data.size() > limit ? data.bytes() : null;
    if (bytes == null) {
      return data.toString();
    }
    int end = limit;
    while (end > limit - 3 && (bytes[end] & 0xc0) == 0x80) {
      end--;
    }
    return Data.of(bytes, 0, end) + "... (" + Texts.count(bytes.length, "byte") + ")";
  }

  static String brief(Data data) {
    return brief(data, BRIEF_BYTES);
  }

  static String time(long epochMillis) {
    return TIME.format(Instant.ofEpochMilli(epochMillis));
  }

  /** The mode, with the owner of an ephemeral node or the life of a TTL node. */
  static String mode(Node node) {
    return switch (node.mode()) {
      case EPHEMERAL -> "ephemeral of " + Texts.hex(node.stat().ephemeralOwner());
      case TTL -> "ttl " + Durations.format(node.ttl().orElseThrow());
      case PERSISTENT, CONTAINER -> node.mode().toString();
    };
  }
}
