package dev.zkstore.internal.service;

import static dev.zkstore.internal.service.WatchTable.ANY;
import static dev.zkstore.internal.service.WatchTable.ONE_SHOT;
import static dev.zkstore.internal.service.WatchTable.PERSISTENT;
import static dev.zkstore.internal.service.WatchTable.RECURSIVE;

import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Replies;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.Acl;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets, removes and fires watches. A persistent watch stands in both tables. */
final class Watches {
  private static final int DATA_LIST = 0;
  private static final int EXIST_LIST = 1;
  private static final int CHILD_LIST = 2;
  private static final int PERSISTENT_LIST = 3;

  private final WatchTable data = new WatchTable();
  private final WatchTable child = new WatchTable();
  private final Access access;

  Watches(Access access) {
    this.access = access;
  }

  boolean isEmpty() {
    return data.isEmpty() && child.isEmpty();
  }

  void addOneShot(Caller client, String path, boolean onChildren) {
    (onChildren ? child : data).add(client, path, ONE_SHOT);
  }

  void removeAll(Caller client) {
    data.removeAll(client);
    child.removeAll(client);
  }

  void fire(long zxid, int type, String path, List<Acl> acl) {
    Set<Caller> hearers = new LinkedHashSet<>();
    if (type != Replies.CHILDREN_CHANGED) {
      data.trigger(path, hearers);
    }
    if (type == Replies.CHILDREN_CHANGED || type == Replies.NODE_DELETED) {
      child.trigger(path, hearers);
    }
    for (Caller client : hearers) {
      if (access.allows(client, acl, Acl.READ)) {
        Replies.event(client.nextFrame(), zxid, type, path);
      }
    }
  }

  /** Runs an addWatch, checkWatches or removeWatches. */
  void run(Caller client, Request.WatchOp request) throws Rejection {
    String path = lastingKey(request.path());
    int type = request.type();
    boolean adding = request.opcode() == OpCode.ADD_WATCH;
    if (adding ? type < 0 || type > 1 : type < 1 || type > 5) {
      throw new Rejection(ErrorCode.MARSHALLING_ERROR);
    } else if (adding) {
      addLasting(client, path, type == 1);
    } else if (!find(client, path, type, request.opcode() == OpCode.REMOVE_WATCHES)) {
      throw new Rejection(ErrorCode.NO_WATCHER);
    }
  }

  /** The types are 1 child, 2 data, 3 any, 4 persistent and 5 recursive. */
  private boolean find(Caller client, String path, int type, boolean remove) {
    int modes = type == 3 ? ANY : type == 4 ? PERSISTENT : type == 5 ? RECURSIVE : ONE_SHOT;
    boolean inData =
        type != 1 && (remove ? data.remove(client, path, modes) : data.has(client, path, modes));
    boolean inChild =
        type != 2 && (remove ? child.remove(client, path, modes) : child.has(client, path, modes));
    return inData || inChild;
  }

  /** The path of a lasting watch is not checked. A null one is held too, and never fires. */
  private static String lastingKey(@Nullable String path) {
    return String.valueOf(path);
  }

  private void addLasting(Caller client, String path, boolean recursive) {
    data.add(client, path, recursive ? RECURSIVE : PERSISTENT);
    if (!recursive) {
      child.add(client, path, PERSISTENT);
    }
  }

  /** Takes over the watches of a client's last connection, and sends the events that it missed. */
  void restore(Caller client, Request.SetWatches request, State state) throws Rejection {
    for (int list = 0; list < request.lists().size(); list++) {
      List<@Nullable String> paths = request.lists().get(list);
      if (paths == null) {
        throw new Rejection(ErrorCode.MARSHALLING_ERROR);
      }
      for (String path : paths) {
        if (list >= PERSISTENT_LIST) {
          addLasting(client, lastingKey(path), list > PERSISTENT_LIST);
        } else if (path == null) {
          throw new Rejection(ErrorCode.MARSHALLING_ERROR);
        } else {
          restoreOneShot(client, list, path, state.node(path), request.relativeZxid());
        }
      }
    }
  }

  private void restoreOneShot(
      Caller client, int list, String path, @Nullable Znode node, long seen) {
    int missed = 0;
    if (node == null) {
      missed = list == EXIST_LIST ? 0 : Replies.NODE_DELETED;
    } else if (list == EXIST_LIST) {
      missed = Replies.NODE_CREATED;
    } else if ((list == DATA_LIST ? node.mzxid : node.pzxid) > seen) {
      missed = list == DATA_LIST ? Replies.DATA_CHANGED : Replies.CHILDREN_CHANGED;
    }
    if (missed == 0) {
      addOneShot(client, path, list == CHILD_LIST);
    } else if (node == null || access.allows(client, node.acl, Acl.READ)) {
      Replies.event(client.nextFrame(), -1, missed, path);
    }
  }

  /** All watches, by session, path and kind. */
  List<Watch> list() {
    List<Watch> watches = new ArrayList<>();
    collect(data, ONE_SHOT, Watch.Kind.DATA, watches);
    collect(child, ONE_SHOT, Watch.Kind.CHILDREN, watches);
    collect(data, PERSISTENT, Watch.Kind.PERSISTENT, watches);
    collect(data, RECURSIVE, Watch.Kind.RECURSIVE, watches);
    watches.sort(Comparator.comparingLong(Watch::session).thenComparing(Watch::path));
    return List.copyOf(watches);
  }

  private static void collect(WatchTable table, int mode, Watch.Kind kind, List<Watch> watches) {
    for (Map.Entry<String, Map<Caller, Integer>> path : table.entries().entrySet()) {
      for (Map.Entry<Caller, Integer> watch : path.getValue().entrySet()) {
        if ((watch.getValue() & mode) != 0) {
          watches.add(new Watch(watch.getKey().sessionId(), path.getKey(), kind));
        }
      }
    }
  }
}
