package dev.zkstore.it.seeds;

import dev.zkstore.internal.seed.Seeds;
import dev.zkstore.it.support.Await;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Tree;
import dev.zkstore.seed.Seed;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** Trees as ZooKeeper's own client sees them, and ours in the same form. */
final class Nodes {
  /** The value of {@code superDigest} that makes {@link #SUPER} all-powerful. */
  static final String SUPER_DIGEST = "super:D/InIHSb7yEEbrWz8b9l71RjZJU=";

  static final String SUPER = "super:test";

  private Nodes() {}

  /** A node. The counter is what its next sequential child gets. */
  record Seen(Data data, List<Acl> acl, int counter, boolean ephemeral, int version, int aversion) {
    Seen withoutVersions() {
      return new Seen(data, acl, counter, ephemeral, 0, 0);
    }
  }

  static ZooKeeper connect(String connectString) throws Exception {
    ZooKeeper client = new ZooKeeper(connectString, 40_000, event -> {});
    Await.until("a session", () -> client.getState().isConnected());
    return client;
  }

  static ZooKeeper connectAsSuper(String connectString) throws Exception {
    ZooKeeper client = connect(connectString);
    client.addAuthInfo("digest", Data.of(SUPER).bytes());
    return client;
  }

  static Tree load(Seed seed) {
    return Seeds.load(List.of(seed), Nodes.class.getClassLoader()).start().state();
  }

  static Map<String, Seen> of(ZooKeeper client, String top) throws Exception {
    Map<String, Seen> nodes = new TreeMap<>();
    Queue<String> paths = new ArrayDeque<>(List.of(top));
    while (!paths.isEmpty()) {
      String path = paths.remove();
      Stat stat = new Stat();
      Data data = Data.of(client.getData(path, false, stat));
      List<Acl> acl =
          client.getACL(path, null).stream()
              .map(a -> new Acl(a.getPerms(), a.getId().getScheme(), a.getId().getId()))
              .toList();
      int counter = (stat.getCversion() + stat.getNumChildren()) / 2;
      boolean ephemeral = stat.getEphemeralOwner() != 0;
      nodes.put(
          path, new Seen(data, acl, counter, ephemeral, stat.getVersion(), stat.getAversion()));
      for (String child : client.getChildren(path, false)) {
        paths.add((path.equals("/") ? "" : path) + "/" + child);
      }
    }
    return nodes;
  }

  static Map<String, Seen> of(Tree tree, String top) {
    Map<String, Seen> nodes = new TreeMap<>();
    tree.walk(top)
        .forEach(
            node ->
                nodes.put(
                    node.path(),
                    new Seen(
                        node.data(),
                        node.acl(),
                        node.nextSequence(),
                        node.stat().ephemeralOwner() != 0,
                        node.stat().version(),
                        node.stat().aversion())));
    return nodes;
  }

  static Map<String, Seen> withoutVersions(Map<String, Seen> nodes) {
    nodes.replaceAll((path, node) -> node.withoutVersions());
    return nodes;
  }
}
