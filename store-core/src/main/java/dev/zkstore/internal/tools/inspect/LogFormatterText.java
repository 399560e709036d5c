package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.disk.log.LogRecord;
import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import java.text.DateFormat;
import java.util.regex.Pattern;

/**
 * A record as the LogFormatter of ZooKeeper 3.6 prints it. This reads the record's own bytes,
 * because the lines show what a {@link Txn} does not keep: the digest, and a multi's raw parts.
 */
final class LogFormatterText {
  private static final Pattern ESCAPED = Pattern.compile("[\0\n\r,}%]");

  private final DateFormat dates =
      DateFormat.getDateTimeInstance(DateFormat.SHORT, DateFormat.LONG);
  private final StringBuilder text = new StringBuilder();

  /** The lines for one record. */
  String lines(LogRecord entry) {
    Txn txn = entry.txn();
    text.setLength(0);
    text.append(dates.format(txn.time()));
    text.append(" session ").append(Texts.hex(txn.session()));
    text.append(" cxid ").append(Texts.hex(txn.cxid()));
    text.append(" zxid ").append(Texts.hex(txn.zxid()));
    OpType type = txn.op().type();
    text.append(' ').append(type == OpType.CREATE_TTL ? "createTtl" : type).append(' ');
    if (entry.body().length == 0) {
      text.append("null");
    } else {
      body(type, new JuteIn(entry.body()));
      text.append('\n');
    }
    LogRecord.Digest digest = entry.digest();
    return text + (digest == null ? " null" : " " + digest.version() + "," + digest.value() + "\n");
  }

  private void body(OpType type, JuteIn in) {
    switch (type) {
      case CREATE, CREATE2 -> {
        newNode(in);
        text.append(in.readBool() ? ",T," : ",F,").append(in.remaining() == 0 ? -1 : in.readInt());
      }
      case CREATE_CONTAINER -> newNode(in).append(',').append(in.readInt());
      case CREATE_TTL ->
          newNode(in).append(',').append(in.readInt()).append(',').append(in.readLong());
      case DELETE, DELETE_CONTAINER -> string(in);
      case SET_DATA, RECONFIG -> {
        string(in).append(',');
        buffer(in).append(',').append(in.readInt());
      }
      case SET_ACL -> {
        string(in).append(',');
        acl(in).append(',').append(in.readInt());
      }
      case CHECK -> string(in).append(',').append(in.readInt());
      case CREATE_SESSION, ERROR -> text.append(in.readInt());
      case CLOSE_SESSION -> vector(in, () -> string(in));
      case MULTI ->
          vector(
              in,
              () -> {
                text.append("s{").append(in.readInt()).append(',');
                buffer(in).append('}');
              });
    }
  }

  private StringBuilder newNode(JuteIn in) {
    string(in).append(',');
    buffer(in).append(',');
    return acl(in);
  }

  private StringBuilder acl(JuteIn in) {
    return vector(
        in,
        () -> {
          text.append("s{").append(in.readInt()).append(",s{");
          string(in).append(',');
          string(in).append("}}");
        });
  }

  private StringBuilder vector(JuteIn in, Runnable element) {
    text.append("v{");
    int count = in.readInt();
    for (int i = 0; i < count; i++) {
      text.append(i == 0 ? "" : ",");
      element.run();
    }
    return text.append('}');
  }

  private StringBuilder buffer(JuteIn in) {
    byte[] bytes = in.readBuffer();
    if (bytes != null && bytes.length > 0) {
      text.append('#');
      for (byte each : bytes) {
        // Sign-extended and unpadded, as LogFormatter has it.
        text.append(Integer.toHexString(each));
      }
    }
    return text;
  }

  /** LogFormatter's escapes, and then ours for the control characters that it would print raw. */
  private StringBuilder string(JuteIn in) {
    String value = in.readString();
    if (value == null) {
      return text;
    }
    String escaped =
        ESCAPED.matcher(value).replaceAll(c -> "%%%02X".formatted((int) c.group().charAt(0)));
    return text.append('\'').append(Texts.printable(escaped));
  }
}
