package dev.zkstore.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the protocol's primitives. Null is written as the length -1. */
public final class Out {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  public Out i32(int value) {
    return raw(ByteBuffer.allocate(4).putInt(value).array());
  }

  public Out i64(long value) {
    return raw(ByteBuffer.allocate(8).putLong(value).array());
  }

  public Out bool(boolean value) {
    bytes.write(value ? 1 : 0);
    return this;
  }

  public Out buffer(byte @Nullable [] value) {
    return value == null ? i32(-1) : i32(value.length).raw(value);
  }

  public Out string(@Nullable String value) {
    return buffer(value == null ? null : value.getBytes(UTF_8));
  }

  public Out strings(@Nullable List<? extends @Nullable String> values) {
    if (values == null) {
      return i32(-1);
    }
    i32(values.size());
    values.forEach(this::string);
    return this;
  }

  public Out raw(byte[] value) {
    bytes.writeBytes(value);
    return this;
  }

  public byte[] bytes() {
    return bytes.toByteArray();
  }
}
