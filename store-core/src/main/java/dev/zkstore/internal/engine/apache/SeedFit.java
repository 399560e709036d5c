package dev.zkstore.internal.engine.apache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.NodeMode;
import java.util.Map;
import java.util.Set;

/** What the embedded engine does for a seed at run time, a real server must find in its files. */
final class SeedFit {
  private SeedFit() {}

  static StartingPoint withTtlsRestarted(StartingPoint start) {
    return start.state().index().hasReapable()
        ? new StartingPoint(withTtlsRestarted(start.state()))
        : start;
  }

  /** A real server counts a TTL from the node's mtime, so that becomes the store's start. */
  static State withTtlsRestarted(State seed) {
    long now = System.currentTimeMillis();
    Edit edit = seed.edit();
    for (String path : seed.index().reapable()) {
      Znode node = seed.node(path);
      if (node != null && node.mode() == NodeMode.TTL) {
        edit.put(
            path, node.data, node.acl, node.storedStat().withData(node.mzxid, now, node.version));
      }
    }
    return edit.state();
  }

  /** A follower writes the list of members into its tree, but a leader keeps its snapshot's. */
  static State withMembers(State seed, Map<String, String> servers) {
    Znode node = seed.node(ZPaths.CONFIG);
    if (servers.isEmpty() || node == null) {
      return seed;
    }
    StringBuilder list = new StringBuilder();
    servers.forEach((name, address) -> list.append(name + "=" + address + ":participant\n"));
    Edit edit = seed.edit();
    edit.put(ZPaths.CONFIG, (list + "version=0").getBytes(UTF_8), node.acl, node.storedStat());
    return edit.state();
  }

  /** Gives sessions the longest timeout that there is, nearly 25 days. */
  static State withSessionsKept(State seed, Set<Long> kept) {
    Edit edit = seed.edit();
    kept.forEach(id -> edit.addSession(id, Integer.MAX_VALUE));
    return edit.state();
  }
}
