package dev.zkstore.internal.service;

import dev.zkstore.internal.config.Addresses;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The id of an {@code ip} ACL entry: an address, of which the first {@code bits} must match. */
record Subnet(byte[] address, int bits) {
  private static final int GROUPS = 8;

  /** Null if ZooKeeper would not take the id. */
  static @Nullable Subnet parse(String id) {
    int slash = id.indexOf('/');
    String text = slash < 0 ? id : id.substring(0, slash);
    try {
      byte[] address = text.indexOf(':') < 0 ? Addresses.literal(text) : version6(text);
      if (address == null) {
        return null;
      }
      int bits = slash < 0 ? address.length * 8 : Integer.parseInt(id.substring(slash + 1));
      return bits < 0 || bits > address.length * 8 ? null : new Subnet(address, bits);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Unlike the JDK, ZooKeeper takes no dotted tail, and never maps an address to IPv4. */
  private static byte @Nullable [] version6(String text) {
    int gap = text.indexOf("::");
    String[] head = groups(gap < 0 ? text : text.substring(0, gap));
    String[] tail = groups(gap < 0 ? "" : text.substring(gap + 2));
    if (gap < 0 ? head.length != GROUPS : head.length + tail.length >= GROUPS) {
      return null;
    }
    ByteBuffer address = ByteBuffer.allocate(2 * GROUPS);
    put(address, head);
    put(address.position(2 * (GROUPS - tail.length)), tail);
    return address.array();
  }

  private static String[] groups(String text) {
    return text.isEmpty() ? new String[0] : text.split(":", -1);
  }

  private static void put(ByteBuffer address, String[] groups) {
    for (String group : groups) {
      if (group.length() > 4) {
        throw new NumberFormatException(group);
      }
      address.putShort((short) Integer.parseInt(group, 16));
    }
  }

  boolean contains(byte[] peer) {
    boolean same = peer.length == address.length;
    for (int bit = 0; same && bit < bits; bit++) {
      same = ((peer[bit / 8] ^ address[bit / 8]) & (0x80 >>> (bit % 8))) == 0;
    }
    return same;
  }
}
