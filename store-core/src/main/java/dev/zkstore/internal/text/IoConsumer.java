package dev.zkstore.internal.text;

import java.io.IOException;

/** Commons IO's own is relocated in our jar, so the other modules cannot name it. */
public interface IoConsumer<T> {
  void accept(T value) throws IOException;
}
