package dev.zkstore.internal.disk;

/** A snapshot that cannot be loaded. An older one may make up for it. */
final class DamagedSnapshot extends Exception {
  private static final long serialVersionUID = 1;

  final long offset;
  final String description;

  DamagedSnapshot(String description, long offset, Throwable cause) {
    super(description, cause);
    this.description = description;
    this.offset = offset;
  }
}
