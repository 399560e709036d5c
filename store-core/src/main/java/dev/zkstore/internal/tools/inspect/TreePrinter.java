package dev.zkstore.internal.tools.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Node;
import dev.zkstore.model.Tree;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;

/** Prints a subtree, a line for each node. */
public final class TreePrinter {
  private record Pending(String path, Znode node, int depth) {}

  private TreePrinter() {}

  /**
   * Prints {@code top} and what is at most {@code depth} levels below it. Text has each node before
   * its children; JSON lines are sorted by the code points of the whole path.
   */
  public static void print(Tree tree, String top, int depth, Format format, IoConsumer<String> out)
      throws IOException {
    // Where there is no such node, the tree says what there is.
    Znode node = Objects.requireNonNull(State.of(tree).node(tree.get(top).path()));
    if (format.isJson()) {
      printJson(new Pending(top, node, 0), depth, out);
    } else {
      printText(new Walk(top, node, true), depth, out);
    }
  }

  private static void printText(Walk walk, int depth, IoConsumer<String> out) throws IOException {
    while (walk.next()) {
      Node node = walk.node().toNode(walk.path());
      String line = NodePrinter.line(node, node.data().size() == 0 ? "" : Words.brief(node.data()));
      if (walk.depth() >= depth && node.stat().numChildren() > 0) {
        line += "  (+" + node.stat().numChildren() + " below)";
        walk.skipChildren();
      }
      out.accept(line);
    }
  }

  /** A walk would not do: {@code /a-b} sorts between {@code /a} and {@code /a/c}. */
  private static void printJson(Pending top, int depth, IoConsumer<String> out) throws IOException {
    Queue<Pending> queue =
        new PriorityQueue<>(
            Comparator.comparing(node -> node.path().getBytes(UTF_8), Arrays::compareUnsigned));
    for (Pending next = top; next != null; next = queue.poll()) {
      out.accept(NodePrinter.json(next.node().toNode(next.path())).toString());
      if (next.depth() < depth) {
        for (Znode child : next.node().children().toList()) {
          queue.add(new Pending(ZPaths.child(next.path(), child.name), child, next.depth() + 1));
        }
      }
    }
  }
}
