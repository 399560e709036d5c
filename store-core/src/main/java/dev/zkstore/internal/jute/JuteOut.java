package dev.zkstore.internal.jute;

import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Writes records into an array that grows. */
public final class JuteOut {
  private byte[] bytes;
  private int size;

  public JuteOut(int capacity) {
    bytes = new byte[capacity];
  }

  public static void putInt(byte[] b, int at, int value) {
    b[at] = (byte) (value >>> 24);
    b[at + 1] = (byte) (value >>> 16);
    b[at + 2] = (byte) (value >>> 8);
    b[at + 3] = (byte) value;
  }

  public static void putLong(byte[] b, int at, long value) {
    putInt(b, at, (int) (value >>> 32));
    putInt(b, at + 4, (int) value);
  }

  /** The backing array, valid up to {@link #size()} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Forgets everything after the first {@code newSize} bytes. */
  public void truncate(int newSize) {
    size = newSize;
  }

  /** Makes room for {@code length} bytes and returns where they start in {@link #array()}. */
  public int reserve(int length) {
    if (length > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, length), bytes.length * 2));
    }
    size += length;
    return size - length;
  }

  /** Starts a length-prefixed frame or buffer. Pass the result to {@link #endFrame}. */
  public int beginFrame() {
    return reserve(4);
  }

  public void endFrame(int start) {
    putInt(bytes, start, size - start - 4);
  }

  public JuteOut writeByte(int value) {
    int at = reserve(1);
    bytes[at] = (byte) value;
    return this;
  }

  public JuteOut writeBool(boolean value) {
    return writeByte(value ? 1 : 0);
  }

  public JuteOut writeInt(int value) {
    int at = reserve(4);
    putInt(bytes, at, value);
    return this;
  }

  public JuteOut writeLong(long value) {
    int at = reserve(8);
    putLong(bytes, at, value);
    return this;
  }

  public JuteOut writeRaw(byte[] source, int offset, int length) {
    int at = reserve(length);
    System.arraycopy(source, offset, bytes, at, length);
    return this;
  }

  public JuteOut writeBuffer(byte @Nullable [] value) {
    return value == null ? writeInt(-1) : writeInt(value.length).writeRaw(value, 0, value.length);
  }

  /** Encodes each UTF-16 unit on its own, as ZooKeeper does, so a surrogate pair takes 6 bytes. */
  public JuteOut writeString(@Nullable String value) {
    if (value == null) {
      return writeInt(-1);
    }
    int start = reserve(4 + 3 * value.length());
    byte[] b = bytes;
    int at = start + 4;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c < 0x80) {
        b[at++] = (byte) c;
        continue;
      }
      if (c < 0x800) {
        b[at++] = (byte) (0xc0 | c >> 6);
      } else {
        b[at++] = (byte) (0xe0 | c >> 12);
        b[at++] = (byte) (0x80 | (c >> 6 & 0x3f));
      }
      b[at++] = (byte) (0x80 | (c & 0x3f));
    }
    size = at;
    endFrame(start);
    return this;
  }

  public JuteOut writeStrings(Collection<String> values) {
    writeInt(values.size());
    for (String value : values) {
      writeString(value);
    }
    return this;
  }
}
