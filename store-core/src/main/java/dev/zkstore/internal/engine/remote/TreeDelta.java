package dev.zkstore.internal.engine.remote;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.StoredStat;
import dev.zkstore.internal.state.TreeDiff;
import dev.zkstore.internal.state.Values;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.ZPaths;
import java.io.IOException;
import java.util.Map;

/**
 * Sends a tree as its difference from the last one on the same connection. Shared subtrees are
 * skipped, so a test that waits on a large tree pays only for what changes.
 */
final class TreeDelta {
  private static final int END = 0;
  private static final int CLOSE_SESSION = 1;
  private static final int OPEN_SESSION = 2;
  private static final int DELETE = 3;
  private static final int PUT = 4;

  /** A zxid that raises no parent's pzxid: parents are sent as they are. */
  private static final long NEVER = Long.MIN_VALUE;

  private final ControlLink link;
  private final JuteOut out = new JuteOut(1024);

  private TreeDelta(ControlLink link) {
    this.link = link;
  }

  static void send(ControlLink link, State tree) throws IOException {
    TreeDelta delta = new TreeDelta(link);
    delta.sessions(link.tree.index().sessions(), tree.index().sessions());
    if (delta.nodes(link.tree, tree, ZPaths.ROOT)) {
      // A delete adjusts quota usage on the receiving side too, so the true usage follows it.
      delta.nodes(State.EMPTY, tree, ZPaths.QUOTA);
    }
    link.send(delta.out.writeInt(END).writeLong(tree.zxid()).writeBool(tree.knowsSessions()));
    link.tree = tree;
  }

  static State receive(ControlLink link) throws IOException {
    Edit edit = link.tree.edit();
    JuteIn in = link.receive();
    while (true) {
      if (in.remaining() == 0) {
        in = link.receive();
      }
      switch (in.readInt()) {
        case CLOSE_SESSION -> edit.closeSession(in.readLong(), NEVER);
        case OPEN_SESSION -> edit.addSession(in.readLong(), in.readInt());
        case DELETE -> edit.delete(in.readText(), NEVER);
        case PUT ->
            edit.put(
                in.readText(),
                in.readBuffer(),
                Values.readAcl(in),
                StoredStat.read(in.array(), in.skip(StoredStat.BYTES)));
        default -> {
          link.tree = edit.state().withZxid(in.readLong());
          return in.readBool() ? link.tree : link.tree.withUnknownSessions();
        }
      }
    }
  }

  private void sessions(Map<Long, Integer> old, Map<Long, Integer> now) {
    for (long id : old.keySet()) {
      if (!now.containsKey(id)) {
        out.writeInt(CLOSE_SESSION).writeLong(id);
      }
    }
    now.forEach(
        (id, timeout) -> {
          if (!timeout.equals(old.get(id))) {
            out.writeInt(OPEN_SESSION).writeLong(id).writeInt(timeout);
          }
        });
  }

  /** Returns whether any node was deleted. */
  private boolean nodes(State old, State now, String top) throws IOException {
    boolean deleted = false;
    TreeDiff diff = new TreeDiff(old, now, top, true);
    for (TreeDiff.Change change = diff.next(); change != null; change = diff.next()) {
      Znode node = change.after();
      Payloads.write(out.writeInt(node == null ? DELETE : PUT), change.path());
      if (node == null) {
        deleted = true;
      } else {
        Values.writeAcl(out.writeBuffer(node.data), node.acl);
        node.writeStoredStat(out);
      }
      if (out.size() >= ControlLink.PAGE_BYTES) {
        link.send(out);
        out.truncate(0);
      }
    }
    return deleted;
  }
}
