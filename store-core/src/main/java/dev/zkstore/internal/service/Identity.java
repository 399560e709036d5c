package dev.zkstore.internal.service;

import org.jspecify.annotations.Nullable;

/** Someone that a connection has shown itself to be. */
record Identity(String scheme, String id) {
  static final Identity SUPER = new Identity("super", "");

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Identity identity
        && scheme.equals(identity.scheme)
        && id.equals(identity.id);
  }

  /** The hash of ZooKeeper's own type, because the order of a set of them reaches clients. */
  @Override
  public int hashCode() {
    return 37 * (37 * 17 + scheme.hashCode()) + id.hashCode();
  }
}
