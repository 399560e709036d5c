package dev.zkstore.model;

/** The types of record in ZooKeeper's log. */
public enum OpType {
  /** A persistent or ephemeral node is created. */
  CREATE(1, "create"),
  /** The same as {@link #CREATE}. zkstore reads this type and never writes it. */
  CREATE2(15, "create2"),
  /** A container is created. */
  CREATE_CONTAINER(19, "createContainer"),
  /** A TTL node is created. */
  CREATE_TTL(21, "createTTL"),
  /** A node is deleted. */
  DELETE(2, "delete"),
  /** The server removes a container or TTL node. zkstore logs that as a delete by session 0. */
  DELETE_CONTAINER(20, "deleteContainer"),
  /** A node's data is set. */
  SET_DATA(5, "setData"),
  /** A node's ACL is set. */
  SET_ACL(7, "setACL"),
  /** An ensemble's membership is changed. */
  RECONFIG(16, "reconfig"),
  /** A version is checked, inside a multi. */
  CHECK(13, "check"),
  /** Several operations apply together or not at all. */
  MULTI(14, "multi"),
  /** A session begins. */
  CREATE_SESSION(-10, "createSession"),
  /** A session is closed or expires. */
  CLOSE_SESSION(-11, "closeSession"),
  /** A write failed. */
  ERROR(-1, "error");

  private final int code;
  private final String label;

  OpType(int code, String label) {
    this.code = code;
    this.label = label;
  }

  /** The number that stands for this type in a log file. */
  public int code() {
    return code;
  }

  /** ZooKeeper's name for this type, such as {@code setData}. */
  @Override
  public String toString() {
    return label;
  }
}
