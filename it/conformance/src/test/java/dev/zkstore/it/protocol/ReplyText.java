package dev.zkstore.it.protocol;

import dev.zkstore.it.support.In;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.RawClient.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Shows every byte of a reply or event as text. It masks times, session ids, SASL's random tokens,
 * and child order after a restart.
 */
final class ReplyText {
  private static final int LONGEST_SHOWN = 200;

  private final Transcript transcript;
  private final Reply reply;
  private final In in;

  ReplyText(Transcript transcript, Reply reply) {
    this.transcript = transcript;
    this.reply = reply;
    in = reply.in();
  }

  String render(int opcode) {
    boolean event = reply.xid() == -1;
    String head = (event ? "event" : reply.xid() + " op=" + opcode) + " zxid=" + reply.zxid();
    head += " err=" + reply.err();
    try {
      String body;
      if (event) {
        body = "type=" + in.i32() + " state=" + in.i32() + " " + string();
      } else {
        body = in.remaining() == 0 ? "" : body(opcode);
      }
      String rest = in.remaining() == 0 ? "" : " then " + bytes(in.raw(in.remaining()));
      return (head + " " + body + rest).strip();
    } catch (RuntimeException e) {
      return head + " unreadable " + bytes(reply.body());
    }
  }

  private String body(int opcode) {
    return switch (opcode) {
      case Op.CREATE, Op.SYNC -> string();
      case Op.CREATE2, Op.CREATE_CONTAINER, Op.CREATE_TTL, Op.GET_DATA -> string() + " " + stat();
      case Op.EXISTS, Op.SET_DATA, Op.SET_ACL -> stat();
      case Op.GET_ACL -> vector(() -> in.i32() + ":" + string() + ":" + string()) + " " + stat();
      case Op.GET_CHILDREN -> children();
      case Op.GET_CHILDREN2 -> children() + " " + stat();
      case Op.GET_EPHEMERALS -> vector(this::string).toString();
      case Op.GET_ALL_CHILDREN_NUMBER, Op.ADD_WATCH, Op.ERROR -> Integer.toString(in.i32());
      case Op.WHO_AM_I -> vector(() -> string() + ":" + string()).toString();
      case Op.MULTI, Op.MULTI_READ -> results();
      case Op.SASL -> string().replaceAll("(nonce=\"|rspauth=)[^\"']+", "$1*");
      default -> "";
    };
  }

  private String results() {
    List<String> results = new ArrayList<>();
    for (boolean done = false; !done; ) {
      int type = in.i32();
      done = in.bool();
      results.add(
          ("(" + type + " err=" + in.i32() + (done ? " end" : " " + body(type))).strip() + ")");
    }
    return String.join(" ", results);
  }

  private String children() {
    List<String> names = vector(this::string);
    if (transcript.restarted()) {
      names.sort(null);
    }
    return names.toString();
  }

  private String stat() {
    String zxids = "{czxid=" + in.i64() + " mzxid=" + in.i64();
    String times = " ctime=" + time(in.i64()) + " mtime=" + time(in.i64());
    String versions = " version=" + in.i32() + " cversion=" + in.i32() + " aversion=" + in.i32();
    String owner = " owner=" + transcript.sessionName(in.i64());
    String rest = " length=" + in.i32() + " children=" + in.i32() + " pzxid=" + in.i64() + "}";
    return zxids + times + versions + owner + rest;
  }

  private List<String> vector(Supplier<String> element) {
    int count = in.i32();
    List<String> values = new ArrayList<>(count < 0 ? List.of("count " + count) : List.of());
    for (int i = 0; i < count; i++) {
      values.add(element.get());
    }
    return values;
  }

  private String string() {
    return bytes(in.buffer());
  }

  /** A time within the last hour is masked; any other, such as 0, is shown. */
  static String time(long millis) {
    return Math.abs(System.currentTimeMillis() - millis) < 3_600_000 ? "*" : Long.toString(millis);
  }

  static String bytes(byte @Nullable [] value) {
    if (value == null) {
      return "null";
    }
    if (value.length > LONGEST_SHOWN) {
      CRC32 sum = new CRC32();
      sum.update(value);
      return "<" + value.length + " bytes, CRC " + sum.getValue() + ">";
    }
    StringBuilder text = new StringBuilder("'");
    for (byte b : value) {
      if (b >= ' ' && b < 127 && b != '\\') {
        text.append((char) b);
      } else {
        text.append('\\').append(Integer.toHexString(b & 0xff | 0x100), 1, 3);
      }
    }
    return text.append('\'').toString();
  }
}
