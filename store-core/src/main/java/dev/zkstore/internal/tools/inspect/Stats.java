package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.model.Txn;
import dev.zkstore.model.Write;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The largest subtrees of a tree, and the busiest paths and sessions of a log. */
public final class Stats {
  /** A sequence number or Curator's protection, which would make every write a path of its own. */
  private static final Pattern UNIQUE = Pattern.compile("\\d{10}(?=/|$)|(?<=/_c_)[0-9a-f-]{36}");

  /** A running total. A subtree's has its parent's, from which its path is made when needed. */
  private static final class Tally {
    final String name;
    final @Nullable Tally parent;
    long count;
    long bytes;

    Tally(String name, @Nullable Tally parent) {
      this.name = name;
      this.parent = parent;
    }

    void add(long moreCount, long moreBytes) {
      count += moreCount;
      bytes += moreBytes;
    }

    String fullName() {
      Deque<String> names = new ArrayDeque<>();
      for (Tally at = this; at != null; at = at.parent) {
        names.push(at.name);
      }
      return String.join("/", names);
    }
  }

  private final int top;
  private final boolean json;
  private final IoConsumer<String> out;
  private final Tally whole = new Tally("", null);
  private final List<Tally> subtrees = new ArrayList<>();
  private final Map<String, Tally> paths = new HashMap<>();
  private final Map<Long, Tally> sessions = new HashMap<>();
  private long txns;

  /** Prints the first {@code top} of each ranking. */
  public Stats(int top, Format format, IoConsumer<String> out) {
    this.top = top;
    this.json = format.isJson();
    this.out = out;
  }

  /** Measures the latest tree and all logs. Of logs that give no tree, only the txns are ranked. */
  public void print(Input input) throws IOException {
    for (Source part : input.isTextSeed() ? List.<Source>of() : input.parts()) {
      part.records(input::warn).forEach(entry -> add(entry.txn()));
    }
    State tree = null;
    try {
      tree = input.tree(Point.latest());
      add(tree);
    } catch (ZkStoreException e) {
      if (input.isTextSeed() || !input.files().snapshots().isEmpty()) {
        throw e;
      }
      input.warn("Only the logs are counted: " + e.getMessage());
    }
    out.accept(json ? totalsAsJson(tree) : totalsAsText(tree));
    rank("Subtrees with the most nodes", "subtreeByNodes", "path", "nodes", subtrees, t -> t.count);
    rank("Subtrees with the most data", "subtreeByBytes", "path", "nodes", subtrees, t -> t.bytes);
    rank("Busiest paths", "path", "path", "writes", paths.values(), t -> t.count);
    rank("Busiest sessions", "session", "session", "txns", sessions.values(), t -> t.count);
  }

  private void add(State tree) {
    List<Tally> open = new ArrayList<>();
    for (Walk walk = tree.walkAll(); walk.next(); ) {
      closeBelow(open, walk.depth());
      Tally tally = open.isEmpty() ? whole : new Tally(walk.node().name, open.get(open.size() - 1));
      tally.add(1, walk.node().dataLength());
      open.add(tally);
    }
    closeBelow(open, 1);
  }

  private void closeBelow(List<Tally> open, int depth) {
    while (open.size() > depth) {
      Tally done = open.remove(open.size() - 1);
      open.get(open.size() - 1).add(done.count, done.bytes);
      subtrees.add(done);
    }
  }

  private void add(Txn txn) {
    txns++;
    Tally session = sessions.computeIfAbsent(txn.session(), id -> new Tally(Texts.hex(id), null));
    session.add(1, 0);
    for (Write write : txn.writes()) {
      String group = UNIQUE.matcher(write.path()).replaceAll("*");
      paths.computeIfAbsent(group, path -> new Tally(path, null)).add(1, write.data().size());
      session.add(0, write.data().size());
    }
  }

  private String totalsAsJson(@Nullable State tree) {
    Json total = new Json().put("kind", "total");
    if (tree != null) {
      total.hex("zxid", tree.zxid()).put("nodes", whole.count).put("bytes", whole.bytes);
      total.put("sessions", tree.sessions().size());
    }
    return total.put("txns", txns).toString();
  }

  private String totalsAsText(@Nullable State tree) {
    String logs = "The logs hold " + Texts.count(txns, "txn") + ".";
    return tree == null
        ? logs
        : String.format(
            "At zxid %s: %s, %s of data, %s. %s",
            Texts.hex(tree.zxid()),
            Texts.count(whole.count, "node"),
            Texts.count(whole.bytes, "byte"),
            Texts.count(tree.sessions().size(), "open session"),
            logs);
  }

  /** One ranking: its heading, and its kind, name and count in JSON. */
  private void rank(
      String heading,
      String kind,
      String name,
      String unit,
      Collection<Tally> tallies,
      ToLongFunction<Tally> size)
      throws IOException {
    Comparator<Tally> order =
        Comparator.comparingLong(size).reversed().thenComparing(row -> row.name);
    List<Tally> rows = tallies.stream().sorted(order).limit(top).toList();
    if (!json && !rows.isEmpty()) {
      out.accept(String.format("\n%s\n%11s %15s", heading, unit, "bytes"));
    }
    for (Tally row : rows) {
      if (json) {
        Json line = new Json().put("kind", kind).put(name, row.fullName());
        out.accept(line.put(unit, row.count).put("bytes", row.bytes).toString());
      } else {
        String label = Texts.printable(row.fullName());
        out.accept(String.format(Locale.ROOT, "%,11d %,15d  %s", row.count, row.bytes, label));
      }
    }
  }
}
