package dev.zkstore.model;

import java.util.List;

/** What a {@link Txn} did. It holds results, not requests: a sequential name is complete. */
public sealed interface Op {
  /** The type under which it is logged. */
  OpType type();

  /** An operation on one node. */
  sealed interface OnNode extends Op {
    /** The node's path. */
    String path();
  }

  /**
   * A node is created.
   *
   * @param type one of the four create types
   * @param path the node's path
   * @param data its bytes
   * @param acl its ACL
   * @param mode how its life ends; an ephemeral node belongs to the txn's session
   * @param ttlMillis its time to live, or 0
   * @param parentCversion how many children the parent has ever had, this one included; -1 in logs
   *     from before ZooKeeper 3.4
   */
  record Create(
      OpType type,
      String path,
      Data data,
      List<Acl> acl,
      NodeMode mode,
      long ttlMillis,
      int parentCversion)
      implements OnNode {
    /** Copies the list. */
    public Create {
      acl = List.copyOf(acl);
    }
  }

  /**
   * A node is deleted.
   *
   * @param type {@link OpType#DELETE} or {@link OpType#DELETE_CONTAINER}
   * @param path the node's path
   */
  record Delete(OpType type, String path) implements OnNode {}

  /**
   * A node's data is set.
   *
   * @param type {@link OpType#SET_DATA} or {@link OpType#RECONFIG}
   * @param path the node's path
   * @param data the new bytes
   * @param version the new version
   */
  record SetData(OpType type, String path, Data data, int version) implements OnNode {}

  /**
   * A node's ACL is set.
   *
   * @param path the node's path
   * @param acl the new ACL
   * @param aversion the new ACL version
   */
  record SetAcl(String path, List<Acl> acl, int aversion) implements OnNode {
    /** Copies the list. */
    public SetAcl {
      acl = List.copyOf(acl);
    }

    @Override
    public OpType type() {
      return OpType.SET_ACL;
    }
  }

  /**
   * A multi checks a node's version.
   *
   * @param path the node's path
   * @param version the node's version plus one, which is what ZooKeeper logs
   */
  record Check(String path, int version) implements OnNode {
    @Override
    public OpType type() {
      return OpType.CHECK;
    }
  }

  /**
   * Several operations under one zxid. If any is a {@link Failure}, none was applied.
   *
   * @param ops the operations, in order
   */
  record Multi(List<Op> ops) implements Op {
    /** Copies the list. */
    public Multi {
      ops = List.copyOf(ops);
    }

    /** Whether one operation failed, so that none was applied. */
    public boolean failed() {
      for (Op op : ops) {
        if (op instanceof Failure) {
          return true;
        }
      }
      return false;
    }

    @Override
    public OpType type() {
      return OpType.MULTI;
    }
  }

  /**
   * The txn's session begins.
   *
   * @param timeoutMillis the agreed timeout
   */
  record CreateSession(int timeoutMillis) implements Op {
    @Override
    public OpType type() {
      return OpType.CREATE_SESSION;
    }
  }

  /**
   * The txn's session is closed or expires, and its ephemeral nodes go.
   *
   * @param ephemerals their paths; empty if the log does not list them, as before ZooKeeper 3.6
   */
  record CloseSession(List<String> ephemerals) implements Op {
    /** Copies the list. */
    public CloseSession {
      ephemerals = List.copyOf(ephemerals);
    }

    @Override
    public OpType type() {
      return OpType.CLOSE_SESSION;
    }
  }

  /**
   * A write failed. ZooKeeper spends a zxid on it, and logs only the error.
   *
   * @param code the number of an {@link ErrorCode}
   */
  record Failure(int code) implements Op {
    @Override
    public OpType type() {
      return OpType.ERROR;
    }
  }
}
