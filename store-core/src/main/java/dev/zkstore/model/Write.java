package dev.zkstore.model;

import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Texts;

/**
 * One change that was applied to one node, alone or as part of a multi.
 *
 * @param zxid its txn's zxid, which the writes of one multi share
 * @param session the session that made it; 0 when the server removed a container or TTL node
 * @param type {@link OpType#CREATE} for every kind of create, or {@link OpType#SET_DATA}, {@link
 *     OpType#SET_ACL} or {@link OpType#DELETE}
 * @param path the node's path
 * @param data the bytes that a create or setData wrote; otherwise {@link Data#NULL}
 */
public record Write(long zxid, long session, OpType type, String path, Data data) {
  /**
   * Whether the path fits a glob, in which {@code ?} is one character, {@code *} any text within a
   * segment and {@code **} any text at all. A backslash escapes. So {@code /locks/*lock-*} fits
   * Curator's protected, sequential lock nodes.
   */
  public boolean matches(String glob) {
    return new Glob(glob).matches(path);
  }

  /** The type and the path, such as {@code create /a}. */
  @Override
  public String toString() {
    return type + " " + Texts.printable(path);
  }
}
