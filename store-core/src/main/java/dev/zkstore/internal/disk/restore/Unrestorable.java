package dev.zkstore.internal.disk.restore;

import dev.zkstore.model.ZkStoreException;

/** Files that do not give the state that was asked for. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
final class Unrestorable extends ZkStoreException {
  private static final long serialVersionUID = 1;

  /** How far the history is intact, or -1 if no part of it is known to be. */
  final long lastGoodZxid;

  Unrestorable(long lastGoodZxid, String format, Object... values) {
    super(format.formatted(values));
    this.lastGoodZxid = lastGoodZxid;
  }

  /** Its message ends in "restore", and this adds how to use the intact part. */
  static Unrestorable after(long lastGoodZxid, String format, Object... values) {
    return new Unrestorable(
        lastGoodZxid,
        "%s up to %#x to use the intact part (--at %#<x, treeAt, or at= after a seed); zkstore repair copies that part to a new directory",
        format.formatted(values),
        lastGoodZxid);
  }
}
