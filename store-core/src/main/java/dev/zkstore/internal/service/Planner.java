package dev.zkstore.internal.service;

import dev.zkstore.internal.config.ServiceSettings;
import dev.zkstore.internal.state.Owners;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.Acl;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a write into the operation to log, and changes nothing. The order of the checks is
 * ZooKeeper's, since it decides which error wins. Where ZooKeeper trips over a null, it answers
 * MarshallingError.
 */
final class Planner {
  private final ServiceSettings settings;
  private final Ledger ledger;
  private final Access access;
  private final QuotaGuard quotas;
  private boolean warnOfTtl;

  /**
   * Containers made with ephemeral flags by the txn after {@link #posingAfter}. Until that txn is
   * applied, ZooKeeper takes them for ephemeral.
   */
  private final Set<String> posing = new HashSet<>();

  private long posingAfter;

  Planner(ServiceSettings settings, Ledger ledger, Access access) {
    this.settings = settings;
    this.ledger = ledger;
    this.access = access;
    this.quotas = new QuotaGuard(ledger, settings.enforceQuota());
    this.warnOfTtl = settings.warnOfTtl();
  }

  Op.OnNode plan(Caller client, Request request) throws Rejection {
    return switch (request.opcode()) {
      case OpCode.SET_DATA -> setData(client, (Request.SetData) request);
      case OpCode.DELETE -> delete(client, (Request.Versioned) request);
      case OpCode.CHECK -> check(client, (Request.Versioned) request);
      case OpCode.SET_ACL -> setAcl(client, (Request.SetAcl) request);
      case OpCode.RECONFIG ->
          throw new Rejection(
              settings.reconfigEnabled() ? ErrorCode.UNIMPLEMENTED : ErrorCode.RECONFIG_DISABLED);
      default -> create(client, (Request.Create) request);
    };
  }

  private Op.OnNode create(Caller client, Request.Create request) throws Rejection {
    NodeMode mode = mode(request);
    String prefix = withParent(request.path());
    List<Acl> acl = access.toStore(client, request.acl());
    Znode parent = parentOf(prefix);
    access.require(client, parent.acl, Acl.CREATE);
    String path = valid(request.isSequential() ? prefix + suffix(parent.cversion) : prefix);
    if (path.length() == 1 || parent.children().get(ZPaths.name(path)) != null) {
      throw new Rejection(ErrorCode.NODE_EXISTS);
    } else if (parent.mode() == NodeMode.EPHEMERAL || parentPosesAsEphemeral(path)) {
      throw new Rejection(ErrorCode.NO_CHILDREN_FOR_EPHEMERALS);
    }
    if (mode == NodeMode.CONTAINER && request.isEphemeral()) {
      posing.add(path);
      posingAfter = ledger.state().zxid();
    } else {
      posing.remove(path);
    }
    quotas.check(path, 1, request.data().size());
    OpType type =
        mode == NodeMode.CONTAINER
            ? OpType.CREATE_CONTAINER
            : mode == NodeMode.TTL ? OpType.CREATE_TTL : OpType.CREATE;
    return new Op.Create(
        type, path, request.data(), acl, mode, Math.max(0, request.ttl()), parent.cversion + 1);
  }

  private boolean parentPosesAsEphemeral(String path) {
    if (!posing.isEmpty() && posingAfter != ledger.state().zxid()) {
      posing.clear();
    }
    return !posing.isEmpty() && posing.contains(ZPaths.parent(path));
  }

  private NodeMode mode(Request.Create request) throws Rejection {
    if (!request.hasValidFlags()) {
      throw new Rejection(ErrorCode.BAD_ARGUMENTS);
    } else if (request.isTtl()) {
      checkTtl(request.ttl());
      return NodeMode.TTL;
    } else if (request.opcode() == OpCode.CREATE_TTL) {
      throw new Rejection(ErrorCode.BAD_ARGUMENTS);
    } else if (request.opcode() == OpCode.CREATE_CONTAINER) {
      return NodeMode.CONTAINER;
    }
    return request.isEphemeral() ? NodeMode.EPHEMERAL : NodeMode.PERSISTENT;
  }

  private void checkTtl(long ttl) throws Rejection {
    if (!settings.ttlEnabled()) {
      throw new Rejection(ErrorCode.UNIMPLEMENTED);
    } else if (ttl < 1 || ttl > Owners.MAX_TTL) {
      throw new Rejection(ErrorCode.BAD_ARGUMENTS);
    } else if (warnOfTtl) {
      warnOfTtl = false;
      Tell.warning(
          "A client is creating a TTL node, which ZooKeeper refuses unless extendedTypesEnabled=true. Give this store the value that your servers have");
    }
  }

  /** Ten characters, as {@code %010d} gives them. */
  private static String suffix(int sequence) {
    String sign = sequence < 0 ? "-" : "";
    String digits = Long.toString(Math.abs((long) sequence));
    return sign + "0".repeat(Math.max(0, 10 - sign.length() - digits.length())) + digits;
  }

  private Op.OnNode delete(Caller client, Request.Versioned request) throws Rejection {
    String path = withParent(request.path());
    if (ZPaths.isBuiltIn(path)) {
      throw new Rejection(ErrorCode.BAD_ARGUMENTS);
    }
    access.require(client, parentOf(path).acl, Acl.DELETE);
    Znode node = existing(path);
    nextVersion(node.version, request.version());
    if (node.children().size() > 0) {
      throw new Rejection(ErrorCode.NOT_EMPTY);
    }
    return new Op.Delete(OpType.DELETE, path);
  }

  private Op.OnNode setData(Caller client, Request.SetData request) throws Rejection {
    String path = valid(request.path());
    Znode node = existing(path);
    access.require(client, node.acl, Acl.WRITE);
    quotas.check(path, 0, request.data().size() - node.dataLength());
    return new Op.SetData(
        OpType.SET_DATA, path, request.data(), nextVersion(node.version, request.version()));
  }

  private Op.OnNode setAcl(Caller client, Request.SetAcl request) throws Rejection {
    String path = valid(request.path());
    List<Acl> acl = access.toStore(client, request.acl());
    Znode node = existing(path);
    access.require(client, node.acl, Acl.ADMIN);
    return new Op.SetAcl(path, acl, nextVersion(node.aversion, request.version()));
  }

  private Op.OnNode check(Caller client, Request.Versioned request) throws Rejection {
    String path = valid(request.path());
    Znode node = existing(path);
    access.require(client, node.acl, Acl.READ);
    return new Op.Check(path, nextVersion(node.version, request.version()));
  }

  /** A version that wraps round skips -1, which would match anything. */
  private static int nextVersion(int current, int expected) throws Rejection {
    if (expected != -1 && expected != current) {
      throw new Rejection(ErrorCode.BAD_VERSION);
    }
    return current == -2 ? 0 : current + 1;
  }

  private Znode parentOf(String path) throws Rejection {
    return existing(ZPaths.parent(path));
  }

  private Znode existing(String path) throws Rejection {
    Znode node = ledger.node(path);
    if (node == null) {
      throw new Rejection(ErrorCode.NO_NODE);
    }
    return node;
  }

  private static String withParent(@Nullable String path) throws Rejection {
    if (path == null) {
      throw new Rejection(ErrorCode.MARSHALLING_ERROR);
    } else if (path.indexOf('/') < 0 || path.indexOf('\0') >= 0) {
      throw new Rejection(ErrorCode.BAD_ARGUMENTS);
    }
    return path;
  }

  private static String valid(@Nullable String path) throws Rejection {
    if (path == null || ZPaths.problem(path) != null) {
      throw new Rejection(ErrorCode.BAD_ARGUMENTS);
    }
    return path;
  }
}
