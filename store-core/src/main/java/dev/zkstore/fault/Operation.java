package dev.zkstore.fault;

/** The kinds of request that a {@link Fault} can select. */
public enum Operation {
  /** Every kind of create. */
  CREATE("create"),
  /** A delete. */
  DELETE("delete"),
  /** A setData. */
  SET_DATA("setData"),
  /** A setACL. */
  SET_ACL("setACL"),
  /** A version check, inside a multi. */
  CHECK("check"),
  /** A multi, whatever it holds. */
  MULTI("multi"),
  /** An exists. */
  EXISTS("exists"),
  /** A getData. */
  GET_DATA("getData"),
  /** Either kind of getChildren. */
  GET_CHILDREN("getChildren"),
  /** A getACL. */
  GET_ACL("getACL"),
  /** A multi of reads, whatever it holds. */
  MULTI_READ("multiRead"),
  /** A sync. */
  SYNC("sync"),
  /** An addWatch. */
  ADD_WATCH("addWatch"),
  /** A removeWatches or checkWatches. */
  REMOVE_WATCHES("removeWatches"),
  /** A getEphemerals. */
  GET_EPHEMERALS("getEphemerals"),
  /** A getAllChildrenNumber. */
  GET_ALL_CHILDREN_NUMBER("getAllChildrenNumber"),
  /** A client's close of its session. Only a rule that names it selects it. */
  CLOSE_SESSION("closeSession");

  private final String label;

  Operation(String label) {
    this.label = label;
  }

  /** The word for it after {@code op=}, such as {@code setData}. */
  @Override
  public String toString() {
    return label;
  }
}
