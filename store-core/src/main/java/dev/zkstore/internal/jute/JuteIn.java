package dev.zkstore.internal.jute;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads records from a range of an array. Every length is checked before anything is allocated. */
public final class JuteIn {
  private final byte[] bytes;
  private final int limit;
  private int position;

  public JuteIn(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  public JuteIn(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.position = offset;
    this.limit = offset + length;
  }

  // Shifts rather than a VarHandle, whose bootstrap would dominate a store's first start.
  public static int intAt(byte[] b, int at) {
    return b[at] << 24 | (b[at + 1] & 0xff) << 16 | (b[at + 2] & 0xff) << 8 | (b[at + 3] & 0xff);
  }

  public static long longAt(byte[] b, int at) {
    return (long) intAt(b, at) << 32 | (intAt(b, at + 4) & 0xffffffffL);
  }

  /** The backing array, which {@link #position()} and {@link #skip} index. */
  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return limit - position;
  }

  public boolean readBool() {
    return bytes[skip(1)] != 0;
  }

  public int readInt() {
    return intAt(bytes, skip(4));
  }

  public long readLong() {
    return longAt(bytes, skip(8));
  }

  public byte @Nullable [] readBuffer() {
    int length = readInt();
    if (length == -1) {
      return null;
    }
    int start = skip(length);
    return Arrays.copyOfRange(bytes, start, start + length);
  }

  public @Nullable String readString() {
    int length = readInt();
    return length == -1 ? null : new String(bytes, skip(length), length, UTF_8);
  }

  /** A string where null is not allowed. */
  public String readText() {
    String text = readString();
    if (text == null) {
      throw new MalformedException("a null string where text is needed");
    }
    return text;
  }

  /** The next {@code length} bytes as a reader of their own. */
  public JuteIn slice(int length) {
    return new JuteIn(bytes, skip(length), length);
  }

  /** Passes over exactly these bytes, if they come next. */
  public boolean skipIfNext(byte[] expected) {
    int length = expected.length;
    boolean next =
        length <= remaining()
            && Arrays.equals(bytes, position, position + length, expected, 0, length);
    position += next ? length : 0;
    return next;
  }

  /** Passes over {@code length} bytes and returns where they start. */
  public int skip(int length) {
    if (length < 0 || length > limit - position) {
      throw new MalformedException(
          "a field of " + length + " bytes where " + remaining() + " remain");
    }
    position += length;
    return position - length;
  }
}
