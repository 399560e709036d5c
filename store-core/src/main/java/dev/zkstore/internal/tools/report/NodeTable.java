package dev.zkstore.internal.tools.report;

import dev.zkstore.internal.state.Owners;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.TreeDiff;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Every node that the page knows, with its versions. A version holds from a step on: step 0 is the
 * seed, and step N the tree after the page's Nth txn. A node names its parent by number, so a deep
 * tree takes no more room than a flat one.
 */
final class NodeTable {
  private record Key(int parent, String name) {}

  private static final class Entry {
    final Key key;
    final @Nullable Znode inSeed;
    final StringBuilder versions = new StringBuilder();
    @Nullable Znode latest;
    @Nullable Znode afterLeap;
    int seedChildrenKnown;

    Entry(Key key, @Nullable Znode inSeed) {
      this.key = key;
      this.inSeed = inSeed;
    }
  }

  private final Strings strings;
  private final int limit;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Key, Integer> numbers = new HashMap<>();
  private final State seed;
  private boolean changesLeftOut;

  /**
   * {@code first} is the tree that the listed txns start from; unless it is the seed, at step 1.
   */
  NodeTable(State seed, State first, Strings strings, int limit) {
    this.seed = seed;
    this.strings = strings;
    this.limit = limit;
    add(new Key(-1, ""), seed.root(), first.root());
    // Breadth first, so that what is left out of a large seed is its depths.
    for (int i = 0; i < entries.size() && entries.size() < limit; i++) {
      Znode node = entries.get(i).inSeed;
      List<Znode> children = node == null ? new ArrayList<>() : node.children().toList();
      children.sort(Comparator.comparing(child -> child.name));
      for (int c = 0; c < children.size() && entries.size() < limit; c++) {
        child(i, children.get(c).name);
      }
    }
    leap(1, seed, first);
  }

  /** The number of a path, which need never have had a node. */
  int number(String path) {
    int number = 0;
    for (int from = 1; from < path.length(); ) {
      int slash = path.indexOf('/', from);
      int to = slash < 0 ? path.length() : slash;
      number = child(number, path.substring(from, to));
      from = to + 1;
    }
    return number;
  }

  /** Records what one txn changed. */
  void step(int step, State before, State after) {
    record(step, new TreeDiff(before, after, ZPaths.ROOT, true), Integer.MAX_VALUE);
  }

  /** Records what any number of txns changed, as far as the limit allows. */
  void leap(int step, State before, State after) {
    record(step, new TreeDiff(before, after, ZPaths.ROOT, true), limit);
  }

  private void record(int step, TreeDiff diff, int most) {
    int count = 0;
    for (TreeDiff.Change change = diff.next(); change != null; change = diff.next()) {
      if (count++ == most) {
        changesLeftOut = true;
        return;
      }
      addVersion(entries.get(number(change.path())), step, change.after());
    }
  }

  private int child(int parent, String name) {
    Key key = new Key(parent, name);
    Integer known = numbers.get(key);
    if (known != null) {
      return known;
    }
    Entry above = entries.get(parent);
    Znode inSeed = above.inSeed == null ? null : above.inSeed.children().get(name);
    above.seedChildrenKnown += inSeed == null ? 0 : 1;
    return add(key, inSeed, above.afterLeap == null ? null : above.afterLeap.children().get(name));
  }

  private int add(Key key, @Nullable Znode inSeed, @Nullable Znode afterLeap) {
    Entry entry = new Entry(key, inSeed);
    entry.afterLeap = afterLeap;
    addVersion(entry, 0, inSeed);
    addVersion(entry, 1, afterLeap);
    numbers.put(key, entries.size());
    entries.add(entry);
    return entries.size() - 1;
  }

  /**
   * Five numbers: the step, the data or -1 for no node, the mode, the ACL and the data's version.
   */
  private void addVersion(Entry entry, int step, @Nullable Znode node) {
    if (looksAlike(entry.latest, node)) {
      return;
    }
    entry.latest = node;
    entry.versions.append(',').append(step).append(',');
    if (node == null) {
      entry.versions.append("-1,0,0,0");
    } else {
      entry.versions.append(strings.of(Data.of(node.data))).append(',');
      entry.versions.append(strings.of(mode(node))).append(',');
      entry.versions.append(strings.of(node.acl)).append(',').append(node.version);
    }
  }

  /** Whether two versions differ at most in what their children did to their stat. */
  private static boolean looksAlike(@Nullable Znode a, @Nullable Znode b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    return a.mzxid == b.mzxid
        && a.aversion == b.aversion
        && a.owner == b.owner
        && a.acl.equals(b.acl)
        && Arrays.equals(a.data, b.data);
  }

  private static String mode(Znode node) {
    if (node.mode() == NodeMode.TTL) {
      return "ttl " + Durations.format(Duration.ofMillis(Owners.ttlMillis(node.owner)));
    }
    return node.mode() + (node.visibleOwner() == 0 ? "" : " " + Texts.hex(node.owner));
  }

  void addNotes(List<String> notes) {
    long missing = seed.size() - entries.stream().filter(entry -> entry.inSeed != null).count();
    if (missing > 0) {
      notes.add(
          "The tree leaves out "
              + Texts.count(missing, "node")
              + " of the seed that no listed txn touched. zkstore tree prints them all.");
    }
    if (changesLeftOut) {
      notes.add(
          "Of the nodes that changed with no txn listed here, only the first "
              + Texts.count(limit, "node")
              + " are up to date. zkstore diff prints them all.");
    }
  }

  /** For each node: its parent, its name, how many of its children are left out, its versions. */
  String toJson() {
    StringJoiner json = new StringJoiner(",", "[", "]");
    for (Entry entry : entries) {
      int leftOut =
          entry.inSeed == null ? 0 : entry.inSeed.children().size() - entry.seedChildrenKnown;
      int name = strings.of(entry.key.name());
      json.add("[" + entry.key.parent() + "," + name + "," + leftOut + entry.versions + "]");
    }
    return json.toString();
  }
}
