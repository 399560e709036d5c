package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.state.TreeDiff;
import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Node;
import dev.zkstore.model.Tree;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints added, changed and deleted nodes, with old and new data in full. */
public final class DiffPrinter {
  private static final Set<String> CONTENT = Set.of("data", "mode", "acl");

  private DiffPrinter() {}

  /** Prints what {@link TreeDiff} finds, and returns how many nodes differ. */
  public static long print(
      Tree before, Tree after, String top, boolean withStats, Format format, IoConsumer<String> out)
      throws IOException {
    boolean json = format.isJson();
    if (!before.exists(top) && !after.exists(top)) {
      throw Problems.of("Neither tree has a node %s", top);
    }
    long count = 0;
    TreeDiff diff = new TreeDiff(before, after, top, withStats);
    for (TreeDiff.Change change = diff.next(); change != null; change = diff.next()) {
      Node old = change.before() == null ? null : change.before().toNode(change.path());
      Node now = change.after() == null ? null : change.after().toNode(change.path());
      if (json) {
        out.accept(json(change.path(), old, now).toString());
      } else if (old != null && now != null) {
        printChanged(old, now, withStats, out);
      } else {
        Node whole = Objects.requireNonNullElse(old, now);
        out.accept((old == null ? "+ " : "- ") + NodePrinter.line(whole, whole.data().toString()));
      }
      count++;
    }
    return count;
  }

  private static Json json(String path, @Nullable Node old, @Nullable Node now) {
    return new Json()
        .put("change", old == null ? "added" : now == null ? "deleted" : "changed")
        .put("path", path)
        .put("old", old == null ? null : NodePrinter.json(old))
        .put("new", now == null ? null : NodePrinter.json(now));
  }

  private static void printChanged(Node old, Node now, boolean withStats, IoConsumer<String> out)
      throws IOException {
    out.accept("~ " + Texts.printable(now.path()));
    Map<String, String> newFields = NodePrinter.fields(now);
    for (Map.Entry<String, String> field : NodePrinter.fields(old).entrySet()) {
      String name = field.getKey();
      // A line break and a backslash before an n print alike.
      boolean same =
          name.equals("data")
              ? old.data().equals(now.data())
              : field.getValue().equals(newFields.get(name));
      if (!same && (withStats || CONTENT.contains(name))) {
        out.accept("    " + name + " " + field.getValue() + " -> " + newFields.get(name));
      }
    }
  }
}
