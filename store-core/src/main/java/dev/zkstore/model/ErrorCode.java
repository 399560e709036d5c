package dev.zkstore.model;

import java.util.Optional;

/** The errors that a ZooKeeper server sends. */
public enum ErrorCode {
  /** An earlier operation of the multi failed. */
  RUNTIME_INCONSISTENCY(-2, "RuntimeInconsistency"),
  /** The request could not be read. */
  MARSHALLING_ERROR(-5, "MarshallingError"),
  /** The server does not have this operation, or has it switched off. */
  UNIMPLEMENTED(-6, "Unimplemented"),
  /** A path, flag or TTL is invalid. */
  BAD_ARGUMENTS(-8, "BadArguments"),
  /** The leader does not know the session, as when it is local to another member. */
  UNKNOWN_SESSION(-12, "UnknownSession"),
  /** Too few members of the new configuration are connected and up to date. */
  NEW_CONFIG_NO_QUORUM(-13, "NewConfigNoQuorum"),
  /** Another reconfig has not finished. */
  RECONFIG_IN_PROGRESS(-14, "ReconfigInProgress"),
  /** The node or its parent is missing. */
  NO_NODE(-101, "NoNode"),
  /** The ACL forbids it. */
  NO_AUTH(-102, "NoAuth"),
  /** The expected version is not the node's. */
  BAD_VERSION(-103, "BadVersion"),
  /** The parent is ephemeral. */
  NO_CHILDREN_FOR_EPHEMERALS(-108, "NoChildrenForEphemerals"),
  /** The node is there already. */
  NODE_EXISTS(-110, "NodeExists"),
  /** The node has children. */
  NOT_EMPTY(-111, "NotEmpty"),
  /** The session has ended. */
  SESSION_EXPIRED(-112, "SessionExpired"),
  /** The ACL is invalid. */
  INVALID_ACL(-114, "InvalidACL"),
  /** Authentication failed. */
  AUTH_FAILED(-115, "AuthFailed"),
  /** The session has gone on to another member. */
  SESSION_MOVED(-118, "SessionMoved"),
  /** The server is read-only. */
  NOT_READ_ONLY(-119, "NotReadOnly"),
  /** A local session cannot own a node, and may not become a global one. */
  EPHEMERAL_ON_LOCAL_SESSION(-120, "EphemeralOnLocalSession"),
  /** There is no such watch. */
  NO_WATCHER(-121, "NoWatcher"),
  /** Reconfiguration is switched off. */
  RECONFIG_DISABLED(-123, "ReconfigDisabled"),
  /** The server demands authentication first. */
  SESSION_CLOSED_REQUIRE_SASL_AUTH(-124, "SessionClosedRequireSaslAuth"),
  /** A hard quota would be exceeded. */
  QUOTA_EXCEEDED(-125, "QuotaExceeded"),
  /** The request waited too long in a busy server, and did not run. */
  THROTTLED_OP(-127, "ThrottledOp"),
  /** Stands in a trace for a number that has no name here. No server sends its own number. */
  UNKNOWN(Integer.MIN_VALUE, "Unknown");

  private final int code;
  private final String label;

  ErrorCode(int code, String label) {
    this.code = code;
    this.label = label;
  }

  /** The error with this number, if a server sends it. */
  public static Optional<ErrorCode> of(int code) {
    for (ErrorCode error : values()) {
      if (error.code == code) {
        return Optional.of(error);
      }
    }
    return Optional.empty();
  }

  /** The number on the wire and in the log. */
  public int code() {
    return code;
  }

  /** The name that clients give it, such as {@code NoNode}. */
  @Override
  public String toString() {
    return label;
  }
}
