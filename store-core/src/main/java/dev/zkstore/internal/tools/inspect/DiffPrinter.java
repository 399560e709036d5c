package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.state.TreeDiff;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Node;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints added, changed and deleted nodes, with old and new data in full. */
public final class DiffPrinter {
  private static final Set<String> CONTENT = Set.of("data", "mode", "acl");

  private DiffPrinter() {}

  /** Prints what {@link TreeDiff} finds, and returns how many nodes differ. */
  public static long print(
      Tree before, Tree after, String top, boolean withStats, Format format, Appendable out)
      throws IOException {
    boolean json = format.isJson();
    if (!before.exists(top) && !after.exists(top)) {
      throw new ZkStoreException("Neither tree has a node " + Texts.printable(top));
    }
    long count = 0;
    TreeDiff diff = new TreeDiff(before, after, top, withStats);
    for (TreeDiff.Change change = diff.next(); change != null; change = diff.next()) {
      Node old = node(change.before(), change.path());
      Node now = node(change.after(), change.path());
      if (json) {
        new Json()
            .put("change", old == null ? "added" : now == null ? "deleted" : "changed")
            .put("path", change.path())
            .raw("old", old == null ? "null" : NodePrinter.json(old).toString())
            .raw("new", now == null ? "null" : NodePrinter.json(now).toString())
            .printTo(out);
      } else if (old != null && now != null) {
        printChanged(old, now, withStats, out);
      } else {
        printWhole('-', old, out);
        printWhole('+', now, out);
      }
      count++;
    }
    return count;
  }

  private static @Nullable Node node(@Nullable Znode stored, String path) {
    return stored == null ? null : stored.toNode(path);
  }

  private static void printWhole(char sign, @Nullable Node node, Appendable out)
      throws IOException {
    if (node != null) {
      out.append(sign + " " + NodePrinter.line(node, node.data().toString()) + "\n");
    }
  }

  private static void printChanged(Node old, Node now, boolean withStats, Appendable out)
      throws IOException {
    out.append("~ " + Texts.printable(now.path()) + "\n");
    Map<String, String> newFields = NodePrinter.fields(now);
    for (Map.Entry<String, String> field : NodePrinter.fields(old).entrySet()) {
      String name = field.getKey();
      // A line break and a backslash before an n print alike.
      boolean same =
          name.equals("data")
              ? old.data().equals(now.data())
              : field.getValue().equals(newFields.get(name));
      if (!same && (withStats || CONTENT.contains(name))) {
        out.append("    " + name + " " + field.getValue() + " -> " + newFields.get(name) + "\n");
      }
    }
  }
}
