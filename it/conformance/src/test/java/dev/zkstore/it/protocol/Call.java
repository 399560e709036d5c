package dev.zkstore.it.protocol;

import dev.zkstore.it.support.Out;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A request, and how it reads in a transcript.
 *
 * @param xid null for the connection's next one
 * @param encoder makes the body from the latest zxid, which setWatches refers to
 */
record Call(String text, int opcode, @Nullable Integer xid, LongFunction<byte[]> encoder) {
  static Call of(String text, int opcode, Out body) {
    byte[] bytes = body.bytes();
    return new Call(text, opcode, null, zxid -> bytes);
  }

  byte[] body(long latestZxid) {
    return encoder.apply(latestZxid);
  }

  Call withXid(int fixed) {
    return new Call(text, opcode, fixed, encoder);
  }

  /** With its body cut short, or padded with zeros, to this length. */
  Call resized(int length) {
    return new Call(
        text + " resized to " + length, opcode, xid, zxid -> Arrays.copyOf(body(zxid), length));
  }

  /** With the first int of its body, usually a length, replaced. */
  Call startingWith(int first) {
    return new Call(
        text + " starting with " + first,
        opcode,
        xid,
        zxid -> {
          byte[] whole = body(zxid);
          byte[] rest = Arrays.copyOfRange(whole, Math.min(4, whole.length), whole.length);
          return new Out().i32(first).raw(rest).bytes();
        });
  }

  @Override
  public String toString() {
    return text;
  }
}
