package dev.zkstore.internal.text;

import dev.zkstore.model.ZkStoreException;
import org.jspecify.annotations.Nullable;

/** Words a refusal. Its values are often users' text, so all is made printable. */
public final class Problems {
  private Problems() {}

  /** An exception among the values becomes the cause. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public static ZkStoreException of(String format, @Nullable Object... values) {
    String message = Texts.printable(format.formatted(values));
    for (Object value : values) {
      if (value instanceof Throwable cause) {
        return new ZkStoreException(message, cause);
      }
    }
    return new ZkStoreException(message);
  }
}
