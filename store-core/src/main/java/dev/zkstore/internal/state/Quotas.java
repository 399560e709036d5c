package dev.zkstore.internal.state;

import dev.zkstore.internal.text.ZPaths;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the usage nodes under {@code /zookeeper/quota} current, with no txn and no new stat. */
public final class Quotas {
  public static final String LIMITS = "zookeeper_limits";
  public static final String USAGE = "zookeeper_stats";

  private Quotas() {}

  /** The node {@code /zookeeper/quota}, or null if it is empty: most trees skip all quota work. */
  public static @Nullable Znode rootIfAny(Znode root) {
    Znode zookeeper = root.children.get("zookeeper");
    Znode quota = zookeeper == null ? null : zookeeper.children.get("quota");
    return quota != null && quota.children.size() > 0 ? quota : null;
  }

  /** The deepest path at or above this one that has limits. A quota on the root never counts. */
  public static @Nullable String governing(Znode quotaRoot, String path) {
    String deepest = null;
    Znode node = quotaRoot;
    for (int from = 1; node != null && from < path.length(); ) {
      int to = Znode.segmentEnd(path, from, path.length());
      node = node.children.get(path, from, to);
      if (node != null && node.children.get(LIMITS) != null) {
        deepest = path.substring(0, to);
      }
      from = to + 1;
    }
    return deepest;
  }

  public static String limitsPath(String governed) {
    return ZPaths.QUOTA + governed + '/' + LIMITS;
  }

  public static String usagePath(String governed) {
    return ZPaths.QUOTA + governed + '/' + USAGE;
  }

  static void created(Edit edit, String path, Znode node, @Nullable Znode replaced) {
    if (node.name.equals(USAGE) && ZPaths.isWithin(path, ZPaths.QUOTA)) {
      recount(edit, ZPaths.parent(path).substring(ZPaths.QUOTA.length()));
    }
    if (replaced == null) {
      adjust(edit, path, 1, node.dataLength());
    } else {
      adjust(edit, path, 0, node.dataLength() - replaced.dataLength());
    }
  }

  static void adjust(Edit edit, String path, int nodes, int bytes) {
    String governed = governing(Objects.requireNonNull(edit.node(ZPaths.QUOTA)), path);
    Znode usage = governed == null ? null : edit.node(usagePath(governed));
    if (governed == null || usage == null) {
      return;
    }
    QuotaText text;
    try {
      text = QuotaText.parse(usage.data);
    } catch (NumberFormatException overwrittenByAClient) {
      return;
    }
    text.set(QuotaText.COUNT, text.get(QuotaText.COUNT) + nodes)
        .set(QuotaText.BYTES, text.get(QuotaText.BYTES) + bytes);
    edit.put(usagePath(governed), text.toBytes(), usage.acl, usage.storedStat());
  }

  static void recountAll(Edit edit) {
    Walk walk = new Walk(ZPaths.ROOT, Objects.requireNonNull(edit.node(ZPaths.QUOTA)), false);
    while (walk.next()) {
      if (walk.node().children.get(LIMITS) != null) {
        recount(edit, walk.depth() == 0 ? "" : walk.path());
      }
    }
  }

  private static void recount(Edit edit, String governed) {
    Znode usage = edit.node(usagePath(governed));
    if (usage == null) {
      return;
    }
    long nodes = 0;
    long bytes = 0;
    Znode top = edit.node(governed);
    if (top != null) {
      for (Walk walk = new Walk(governed, top, false); walk.next(); ) {
        nodes++;
        bytes += walk.node().dataLength();
      }
    }
    byte[] text = new QuotaText().set(QuotaText.COUNT, nodes).set(QuotaText.BYTES, bytes).toBytes();
    edit.put(usagePath(governed), text, usage.acl, usage.storedStat());
  }
}
