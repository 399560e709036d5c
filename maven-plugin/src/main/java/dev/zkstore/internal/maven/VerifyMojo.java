package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.disk.restore.Verification;
import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.seed.ExpectedTree;
import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.VerifyPrinter;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Fails the build if the files are damaged, or if their tree is not the expected one. */
@Mojo(
    name = "verify",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresProject = false,
    threadSafe = true)
public final class VerifyMojo extends PrintingMojo {
  private static final String UPDATE = "run once with -Dzkstore.updateExpected";

  /** A YAML file, in the form of a seed, that the tree must equal. Stats do not count. */
  @Parameter(property = "zkstore.expected")
  private @Nullable File expected;

  /** Compares only this subtree with the expected one. */
  @Parameter(property = "zkstore.path", defaultValue = "/")
  private String path;

  /** Globs for the paths that the comparison leaves out, with all that is below them. */
  @Parameter(property = "zkstore.ignore")
  private List<String> ignore = List.of();

  /** Writes the tree to the expected file, in place of comparing the two. */
  @Parameter(property = "zkstore.updateExpected", defaultValue = "false")
  private boolean updateExpected;

  /** Whether damage fails the build, or is only shown. */
  @Parameter(property = "zkstore.failOnDamage", defaultValue = "true")
  private boolean failOnDamage;

  @Override
  void inspect(Input input) throws IOException {
    Verification result = about("source", input, input::verify);
    List<Path> alsoRead = expected == null ? List.of() : List.of(resolve(expected));
    print(input, alsoRead, (format, out) -> VerifyPrinter.print(result, format, out));
    if (result.damaged()) {
      ZkStoreException verdict = Blame.on("source", input, "the files are damaged");
      if (failOnDamage) {
        throw verdict;
      }
      getLog().warn(verdict.getMessage());
    }
    if (expected != null) {
      compare(input, resolve(expected));
    } else if (updateExpected) {
      String problem =
          "updateExpected has no file to write. Name one in <expected> or -Dzkstore.expected";
      if (isTyped()) {
        throw new ZkStoreException(problem);
      }
      // The property reaches every execution, and another may have a file.
      getLog().warn(problem);
    }
  }

  private void compare(Input input, Path yaml) throws IOException {
    String top = about("path", path, () -> Arguments.nodePath(path));
    Tree tree = tree(input, "at", null);
    if (updateExpected) {
      ExpectedTree.rewrite(yaml, tree, top, ignore);
      getLog().info("Wrote the tree to " + yaml);
      return;
    }
    if (!Files.exists(yaml)) {
      throw Blame.on("expected", yaml, "there is no such file. To write it, " + UPDATE);
    }
    List<String> differences =
        about("expected", yaml, () -> ExpectedTree.read(yaml, top, ignore)).differences(tree);
    if (!differences.isEmpty()) {
      differences.forEach(getLog()::error);
      throw Blame.on(
          "expected", yaml, "the tree differs, as listed above. If the tree is right, " + UPDATE);
    }
    getLog().info("The tree equals " + yaml);
  }
}
