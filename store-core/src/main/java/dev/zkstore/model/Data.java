package dev.zkstore.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.text.Texts;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The bytes of a node. As in ZooKeeper, null data is not the same as empty data. */
public final class Data {
  /** No data at all. */
  public static final Data NULL = new Data(null);

  /** Data of length zero. */
  public static final Data EMPTY = new Data(new byte[0]);

  private final byte @Nullable [] bytes;

  private Data(byte @Nullable [] bytes) {
    this.bytes = bytes;
  }

  /** A copy of these bytes. */
  public static Data of(byte @Nullable [] bytes) {
    return bytes == null ? NULL : of(bytes, 0, bytes.length);
  }

  /** A copy of a range of these bytes. */
  public static Data of(byte[] bytes, int offset, int length) {
    byte[] copy = new byte[length];
    System.arraycopy(bytes, offset, copy, 0, length);
    return new Data(copy);
  }

  /** This text in UTF-8. */
  public static Data of(String text) {
    return new Data(text.getBytes(UTF_8));
  }

  /** Whether this is null data. */
  public boolean isNull() {
    return bytes == null;
  }

  /** The number of bytes; 0 for null data. */
  public int size() {
    return bytes == null ? 0 : bytes.length;
  }

  /** A copy of the bytes, or null. */
  public byte @Nullable [] bytes() {
    return bytes == null ? null : Arrays.copyOf(bytes, bytes.length);
  }

  /** Copies the bytes, if any, into {@code target}. */
  public void copyTo(byte[] target, int offset) {
    if (bytes != null) {
      System.arraycopy(bytes, 0, target, offset, bytes.length);
    }
  }

  /** The bytes read as UTF-8, or null. */
  public @Nullable String text() {
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  /** Whether the bytes are valid UTF-8, so that {@link #text()} loses nothing. */
  public boolean isText() {
    return bytes != null && Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Data data && Arrays.equals(bytes, data.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  /**
   * {@code null}, quoted text with control characters escaped, or {@code base64:} and the bytes.
   */
  @Override
  public String toString() {
    if (bytes == null) {
      return "null";
    }
    return isText()
        ? Texts.quote(new String(bytes, UTF_8))
        : "base64:" + Base64.getEncoder().encodeToString(bytes);
  }
}
