package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.TreePrinter;
import dev.zkstore.model.Tree;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Prints a tree or a subtree, a line for each node. */
@Mojo(
    name = "tree",
    defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST,
    requiresProject = false,
    threadSafe = true)
public final class TreeMojo extends PrintingMojo {
  /** The top node. */
  @Parameter(property = "zkstore.path", defaultValue = "/")
  private String path;

  /** Goes at most this many levels below the top node. */
  @Parameter(property = "zkstore.depth")
  private int depth = Integer.MAX_VALUE;

  /** Shows the tree as of a zxid, such as {@code 0x1b7}, or an instant. */
  @Parameter(property = "zkstore.at")
  private @Nullable String at;

  @Override
  void inspect(Input input) throws IOException {
    if (depth < 0) {
      throw Blame.on("depth", depth, "give 0 or more levels");
    }
    Tree tree = tree(input, "at", at);
    String top = about("path", path, () -> tree.get(Arguments.nodePath(path)).path());
    print(input, List.of(), (format, out) -> TreePrinter.print(tree, top, depth, format, out));
  }
}
