package dev.zkstore.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the protocol's primitives, and throws when they run out. */
public final class In {
  private final ByteBuffer bytes;

  public In(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
  }

  public int i32() {
    return bytes.getInt();
  }

  public long i64() {
    return bytes.getLong();
  }

  public boolean bool() {
    return bytes.get() != 0;
  }

  public byte @Nullable [] buffer() {
    int length = i32();
    return length == -1 ? null : raw(length);
  }

  public @Nullable String string() {
    byte[] value = buffer();
    return value == null ? null : new String(value, UTF_8);
  }

  public List<@Nullable String> strings() {
    List<@Nullable String> values = new ArrayList<>();
    for (int left = i32(); left > 0; left--) {
      values.add(string());
    }
    return values;
  }

  public byte[] raw(int length) {
    byte[] value = new byte[length];
    bytes.get(value);
    return value;
  }

  public int remaining() {
    return bytes.remaining();
  }
}
