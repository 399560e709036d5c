package dev.zkstore.model;

import java.util.Locale;

/** How a node's life ends. Being sequential only affects a node's name, so it is not a mode. */
public enum NodeMode {
  /** Stays until it is deleted. */
  PERSISTENT,
  /** Goes with the session that created it. */
  EPHEMERAL,
  /** Goes some time after its last child. */
  CONTAINER,
  /** Goes when it has no children and its data has not been set for its time to live. */
  TTL;

  /** The name in lower case, as seeds and the command line spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
