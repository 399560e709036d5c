package dev.zkstore.internal.state;

import dev.zkstore.model.NodeMode;

/** The stored ephemeralOwner, in which ZooKeeper also encodes containers and TTLs. */
public final class Owners {
  public static final long MAX_TTL = (1L << 40) - 1;
  private static final long CONTAINER = Long.MIN_VALUE;
  private static final long TTL = 0xFF00000000000000L;

  private Owners() {}

  public static long encode(NodeMode mode, long session, long ttlMillis) {
    if (mode == NodeMode.PERSISTENT) {
      return 0;
    }
    return mode == NodeMode.EPHEMERAL
        ? session
        : mode == NodeMode.CONTAINER ? CONTAINER : TTL | ttlMillis;
  }

  public static NodeMode mode(long owner) {
    if (owner == 0) {
      return NodeMode.PERSISTENT;
    } else if (owner == CONTAINER) {
      return NodeMode.CONTAINER;
    }
    return (owner & ~MAX_TTL) == TTL ? NodeMode.TTL : NodeMode.EPHEMERAL;
  }

  public static long ttlMillis(long owner) {
    return mode(owner) == NodeMode.TTL ? owner & MAX_TTL : 0;
  }
}
