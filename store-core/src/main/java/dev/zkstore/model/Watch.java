package dev.zkstore.model;

/**
 * A watch that is set and can still fire.
 *
 * @param session the session whose connection set it
 * @param path the path that it watches
 * @param kind what it fires on
 */
public record Watch(long session, String path, Kind kind) {
  /** The kinds of watch. */
  public enum Kind {
    /** Set by getData or exists; fires once. */
    DATA,
    /** Set by getChildren; fires once. */
    CHILDREN,
    /** Set by addWatch; fires for the node and its list of children until it is removed. */
    PERSISTENT,
    /** Set by addWatch; fires for the node and all below it until it is removed. */
    RECURSIVE
  }
}
