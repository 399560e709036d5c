package dev.zkstore.internal.state;

import dev.zkstore.model.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the nodes in which two trees differ: parents first, siblings sorted. What the trees
 * share is never visited, so two points of one history cost only as much as what changed.
 */
public final class TreeDiff {
  /** One node that differs. It was added if {@code before} is null, deleted if {@code after} is. */
  public record Change(String path, @Nullable Znode before, @Nullable Znode after) {}

  private record Pair(String name, int parentEnd, @Nullable Znode before, @Nullable Znode after) {}

  private static final Comparator<Pair> BY_NAME = Comparator.comparing(Pair::name);

  private final boolean withStats;
  private final Deque<Pair> pending = new ArrayDeque<>();
  private final StringBuilder path = new StringBuilder();

  /**
   * Compares {@code top} and all below it. Data, ACL, mode, owner and TTL always count; zxids,
   * times and versions only {@code withStats}.
   */
  public TreeDiff(Tree before, Tree after, String top, boolean withStats) {
    this.withStats = withStats;
    pending.push(
        new Pair(top.substring(1), 0, State.of(before).node(top), State.of(after).node(top)));
  }

  /** The next difference, or null at the end. */
  public @Nullable Change next() {
    for (Pair pair = pending.poll(); pair != null; pair = pending.poll()) {
      path.setLength(pair.parentEnd());
      path.append('/').append(pair.name());
      pushChildren(pair.before(), pair.after(), path.length() == 1 ? 0 : path.length());
      if (differ(pair.before(), pair.after())) {
        return new Change(path.toString(), pair.before(), pair.after());
      }
    }
    return null;
  }

  private void pushChildren(@Nullable Znode before, @Nullable Znode after, int pathEnd) {
    List<Pair> pairs = new ArrayList<>();
    for (Znode child : unshared(after, before)) {
      pairs.add(new Pair(child.name, pathEnd, child(before, child.name), child));
    }
    for (Znode child : unshared(before, after)) {
      if (child(after, child.name) == null) {
        pairs.add(new Pair(child.name, pathEnd, child, null));
      }
    }
    pairs.sort(BY_NAME.reversed());
    pairs.forEach(pending::push);
  }

  private static List<Znode> unshared(@Nullable Znode node, @Nullable Znode other) {
    if (node == null) {
      return List.of();
    }
    return other == null ? node.children().toList() : node.children().notIn(other.children());
  }

  private static @Nullable Znode child(@Nullable Znode parent, String name) {
    return parent == null ? null : parent.children().get(name);
  }

  private boolean differ(@Nullable Znode a, @Nullable Znode b) {
    if (a == null || b == null) {
      return a != null || b != null;
    }
    return a.owner != b.owner
        || !Arrays.equals(a.data, b.data)
        || !a.acl.equals(b.acl)
        || (withStats && !a.stat().equals(b.stat()));
  }
}
