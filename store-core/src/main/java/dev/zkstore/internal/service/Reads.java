package dev.zkstore.internal.service;

import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.state.Values;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.wire.ForcedError;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Replies;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.Acl;
import dev.zkstore.model.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the bodies of the replies to reads, and sets the one-shot watches that they ask for. */
record Reads(Ledger ledger, Access access, Watches watches) {
  /**
   * A small multiRead can ask for one large node many times over. No client would take the reply.
   */
  private static final int MAX_MULTI_READ_REPLY = 64 << 20;

  void read(Caller client, Request.Read request, JuteOut out, @Nullable ForcedError forced)
      throws Rejection {
    int opcode = request.opcode();
    if (opcode == OpCode.SYNC) {
      out.writeString(request.path());
    } else if (opcode == OpCode.GET_EPHEMERALS) {
      out.writeStrings(ephemerals(client, request.path()));
    } else if (request.path() == null) {
      throw new Rejection(ErrorCode.MARSHALLING_ERROR);
    } else {
      ErrorCode error = forced == null ? null : forced.error();
      readNode(client, opcode, request.path(), request.watch(), out, error);
    }
  }

  /** False if the reply would be too large to hold. */
  boolean multiRead(
      Caller client, List<Request> requests, JuteOut out, @Nullable ForcedError forced)
      throws Rejection {
    int start = out.size();
    for (int i = 0; i < requests.size(); i++) {
      Request request = requests.get(i);
      if (request.path() == null || !(request instanceof Request.Read)) {
        Replies.multiEnd(out);
        throw new Rejection(ErrorCode.MARSHALLING_ERROR);
      }
      int mark = out.size();
      if (mark - start > MAX_MULTI_READ_REPLY) {
        client.warnOfClose("the reply to its multiRead would pass 64 MiB");
        return false;
      }
      try {
        Replies.multiResult(out, request.opcode());
        ErrorCode error = forced != null && forced.index() == i ? forced.error() : null;
        readNode(client, request.opcode(), request.path(), false, out, error);
      } catch (Rejection rejection) {
        out.truncate(mark);
        Replies.multiError(out, rejection.error.code());
      }
    }
    Replies.multiEnd(out);
    return true;
  }

  void whoAmI(Caller client, JuteOut out) {
    out.writeInt(client.identities.size());
    for (Identity identity : client.identities) {
      boolean hashed = identity.scheme().equals("digest");
      out.writeString(identity.scheme())
          .writeString(hashed ? identity.id().split(":", 2)[0] : identity.id());
    }
  }

  private void readNode(
      Caller client,
      int opcode,
      String path,
      boolean watch,
      JuteOut out,
      @Nullable ErrorCode forced)
      throws Rejection {
    if (opcode == OpCode.EXISTS && path.indexOf('\0') >= 0) {
      throw new Rejection(ErrorCode.BAD_ARGUMENTS);
    }
    Znode node = forced == null ? ledger.node(path) : null;
    if (node == null) {
      ErrorCode error = forced == null ? ErrorCode.NO_NODE : forced;
      if (watch && opcode == OpCode.EXISTS && error == ErrorCode.NO_NODE) {
        watches.addOneShot(client, path, false);
      }
      throw new Rejection(error);
    }
    access.require(client, node.acl, opcode == OpCode.GET_ACL ? Acl.READ | Acl.ADMIN : Acl.READ);
    boolean listsChildren = opcode == OpCode.GET_CHILDREN || opcode == OpCode.GET_CHILDREN2;
    if (watch) {
      watches.addOneShot(client, path, listsChildren);
    }
    if (opcode == OpCode.GET_DATA) {
      out.writeBuffer(node.data);
    } else if (listsChildren) {
      Replies.children(out, node);
    } else if (opcode == OpCode.GET_ACL) {
      Values.writeAcl(out, access.toShow(client, node.acl));
    } else if (opcode == OpCode.GET_ALL_CHILDREN_NUMBER) {
      out.writeInt(descendants(path, node));
    }
    if (opcode != OpCode.GET_CHILDREN && opcode != OpCode.GET_ALL_CHILDREN_NUMBER) {
      Replies.stat(out, node);
    }
  }

  private static int descendants(String path, Znode node) {
    // ZooKeeper counts the paths that start with this one and a slash, which for "" the root does.
    int count = path.isEmpty() ? 1 : 0;
    for (Walk walk = new Walk(path, node, false); walk.next(); ) {
      count += walk.node().children().size();
    }
    return count;
  }

  private List<String> ephemerals(Caller client, @Nullable String prefix) {
    List<String> paths = ephemeralsInOrder(ledger, client.sessionId());
    if (prefix != null && !prefix.trim().isEmpty() && !prefix.trim().equals("/")) {
      paths.removeIf(path -> !path.startsWith(prefix));
    }
    return paths;
  }

  /** ZooKeeper works on a copy of its set, which each JDK sizes in its own way. */
  static List<String> ephemeralsInOrder(Ledger ledger, long session) {
    List<String> paths = ledger.state().index().ephemerals(session);
    if (paths.size() < 2) {
      return paths;
    }
    Map<String, String> original = new LinkedHashMap<>();
    for (String path : paths) {
      original.put(path, path);
    }
    return new ArrayList<>(new HashMap<>(original).keySet());
  }
}
