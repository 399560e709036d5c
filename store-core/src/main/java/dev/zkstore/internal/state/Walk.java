package dev.zkstore.internal.state;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A cursor over a subtree, depth first with parents before their children. It builds a path only
 * when asked, so a deep tree costs no more than its nodes.
 */
public final class Walk {
  private final boolean sorted;
  private final StringBuilder path;
  private final List<Level> levels = new ArrayList<>();
  private Znode node;
  private boolean started;
  private boolean descend;

  private static final class Level {
    final List<Znode> siblings;
    final int pathLength;
    int next;

    Level(List<Znode> siblings, int pathLength) {
      this.siblings = siblings;
      this.pathLength = pathLength;
    }
  }

  /** Siblings come by name if {@code sorted}, otherwise in ZooKeeper's order. */
  public Walk(String topPath, Znode top, boolean sorted) {
    this.sorted = sorted;
    this.path = new StringBuilder(topPath.length() <= 1 ? "" : topPath);
    this.node = top;
  }

  /** Moves to the next node, the top one first. False at the end. */
  public boolean next() {
    if (!started) {
      started = true;
      descend = true;
      return true;
    }
    if (descend && node.children.size() > 0) {
      List<Znode> children = node.children.toList();
      if (sorted) {
        children.sort(Comparator.comparing(child -> child.name));
      }
      levels.add(new Level(children, path.length()));
    }
    while (!levels.isEmpty()) {
      Level level = levels.get(levels.size() - 1);
      if (level.next < level.siblings.size()) {
        node = level.siblings.get(level.next++);
        path.setLength(level.pathLength);
        path.append('/').append(node.name);
        descend = true;
        return true;
      }
      levels.remove(levels.size() - 1);
    }
    descend = false;
    return false;
  }

  /** Leaves out all that is below the current node. */
  public void skipChildren() {
    descend = false;
  }

  public Znode node() {
    return node;
  }

  public String path() {
    return path.length() == 0 ? "/" : path.toString();
  }

  /** How far the current node is below the top one. */
  public int depth() {
    return levels.size();
  }
}
