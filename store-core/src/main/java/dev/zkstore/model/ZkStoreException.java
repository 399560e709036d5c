package dev.zkstore.model;

import org.jspecify.annotations.Nullable;

/** A refusal or a failure. The message names the file or value at fault, and the way out. */
public class ZkStoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure with no underlying cause. */
  public ZkStoreException(String message) {
    super(message);
  }

  /** A failure that {@code cause} led to. */
  public ZkStoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
