package dev.zkstore.internal.jute;

/**
 * Bytes that are not the record they should be. The caller knows which file or client sent them.
 */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedException(String message) {
    super(message);
  }
}
