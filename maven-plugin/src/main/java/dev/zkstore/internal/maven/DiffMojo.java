package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.DiffPrinter;
import dev.zkstore.model.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Prints the nodes that were added, changed or deleted. By default it compares the source's oldest
 * tree with its latest: for a store of the build, the seed with what the tests left.
 */
@Mojo(
    name = "diff",
    defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST,
    requiresProject = false,
    threadSafe = true)
public final class DiffMojo extends PrintingMojo {
  /** Takes the old tree from these other files, or from a YAML seed. */
  @Parameter(property = "zkstore.against")
  private @Nullable String against;

  /** Takes the old tree as of this zxid or instant. */
  @Parameter(property = "zkstore.from")
  private @Nullable String from;

  /** Takes the new tree as of this zxid or instant. */
  @Parameter(property = "zkstore.to")
  private @Nullable String to;

  /** Compares only this subtree. */
  @Parameter(property = "zkstore.path", defaultValue = "/")
  private String path;

  /** Counts a difference in stats too, and not only in data, ACL and mode. */
  @Parameter(property = "zkstore.stats", defaultValue = "false")
  private boolean stats;

  /** Fails the build if the trees differ. */
  @Parameter(property = "zkstore.failOnDifference", defaultValue = "false")
  private boolean failOnDifference;

  @Override
  void inspect(Input input) throws IOException {
    String top = about("path", path, () -> Arguments.nodePath(path));
    Point start = point("from", from);
    if (against != null) {
      try (Input other = new Input(locate("against", against), null, messages())) {
        List<Path> alsoRead = about("against", against, other::inputs);
        compare(about("against", against, () -> other.tree(start)), input, top, alsoRead);
      }
    } else if (source != null && from == null && about("source", input, input::hasOneTree)) {
      throw Blame.on("source", source, "it holds only one tree. Name another in <against>");
    } else {
      Point named = from == null ? null : start;
      compare(about("source", input, () -> input.treeToCompareFrom(named)), input, top, List.of());
    }
  }

  private void compare(Tree before, Input input, String top, List<Path> alsoRead)
      throws IOException {
    Tree after = tree(input, "to", to);
    AtomicLong found = new AtomicLong();
    print(
        input,
        alsoRead,
        (format, out) -> found.set(DiffPrinter.print(before, after, top, stats, format, out)));
    long count = found.get();
    String summary = Texts.count(count, "difference");
    if (count > 0 && failOnDifference) {
      throw Problems.of("Found %s, and <failOnDifference> is set", summary);
    }
    getLog().info(summary);
  }
}
