package dev.zkstore.internal.wire;

import dev.zkstore.model.Data;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request's body, decoded and not yet checked: any string or list can be null. */
public sealed interface Request {
  int opcode();

  /** The path that it names, if any. */
  default @Nullable String path() {
    return null;
  }

  /** Any of the four creates. {@code ttl} is -1 unless the opcode carries one. */
  record Create(
      int opcode,
      @Nullable String path,
      Data data,
      @Nullable List<AclEntry> acl,
      int flags,
      long ttl)
      implements Request {
    public static final int EPHEMERAL = 1;
    public static final int SEQUENTIAL = 2;
    public static final int EPHEMERAL_SEQUENTIAL = 3;
    public static final int CONTAINER = 4;
    public static final int TTL = 5;
    public static final int TTL_SEQUENTIAL = 6;

    public boolean hasValidFlags() {
      return flags >= 0 && flags <= TTL_SEQUENTIAL;
    }

    public boolean isSequential() {
      return flags == SEQUENTIAL || flags == EPHEMERAL_SEQUENTIAL || flags == TTL_SEQUENTIAL;
    }

    public boolean isEphemeral() {
      return flags == EPHEMERAL || flags == EPHEMERAL_SEQUENTIAL;
    }

    public boolean isTtl() {
      return flags == TTL || flags == TTL_SEQUENTIAL;
    }
  }

  /** A delete, or a multi's check. */
  record Versioned(int opcode, @Nullable String path, int version) implements Request {}

  record SetData(int opcode, @Nullable String path, Data data, int version) implements Request {}

  record SetAcl(int opcode, @Nullable String path, @Nullable List<AclEntry> acl, int version)
      implements Request {}

  /** A multi, or a multiRead. The latter may wrongly hold writes, and then holds nothing else. */
  record Multi(int opcode, List<Request> ops) implements Request {}

  /** Any request whose body is a path, and perhaps a watch flag. */
  record Read(int opcode, @Nullable String path, boolean watch) implements Request {}

  /** An addWatch, checkWatches or removeWatches, with its mode or type. */
  record WatchOp(int opcode, @Nullable String path, int type) implements Request {}

  /**
   * The lists are for data, exist and child watches, then for 105 persistent and recursive ones.
   */
  record SetWatches(int opcode, long relativeZxid, List<@Nullable List<@Nullable String>> lists)
      implements Request {}

  /** An auth request, or a SASL token, which has no scheme. */
  record Auth(int opcode, @Nullable String scheme, byte @Nullable [] credential)
      implements Request {}

  /** The server's own request behind a handshake, which it also takes from a client. */
  record CreateSession(int opcode, int timeout) implements Request {}

  /** A request whose body does not matter: ping, whoAmI, closeSession, reconfig, or unknown. */
  record Bare(int opcode) implements Request {}

  /** A known opcode whose body could not be read. Only a multi may still take a zxid. */
  record Malformed(int opcode, boolean takesZxid) implements Request {}
}
