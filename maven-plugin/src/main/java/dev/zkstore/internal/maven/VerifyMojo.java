package dev.zkstore.internal.maven;

import dev.zkstore.internal.inspect.VerifyPrinter;
import dev.zkstore.internal.seed.ExpectedTree;
import dev.zkstore.internal.source.Source;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.io.File;
import java.io.IOException;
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
  void run() throws IOException {
    try (Source source = open()) {
      if (!print((format, out) -> VerifyPrinter.print(source, format, out))) {
        String verdict =
            "<source>%s</source>: the files are damaged, as listed above".formatted(sourcePath());
        if (failOnDamage) {
          throw new ZkStoreException(verdict);
        }
        getLog().warn(verdict);
      }
    }
    if (expected != null) {
      compare(resolve(expected));
    }
  }

  private void compare(Path yaml) throws IOException {
    Tree tree = tree("at", null);
    if (updateExpected) {
      ExpectedTree.rewrite(yaml, tree, path, ignore);
      getLog().info("Wrote the tree to " + yaml);
      return;
    }
    List<String> differences =
        about("expected", yaml, () -> ExpectedTree.read(yaml, path, ignore)).differences(tree);
    if (!differences.isEmpty()) {
      differences.forEach(getLog()::error);
      throw new ZkStoreException(
          ("<expected>%s</expected>: the tree differs, as listed above. If the tree is right, run"
                  + " once with -Dzkstore.updateExpected")
              .formatted(yaml));
    }
    getLog().info("The tree equals " + yaml);
  }
}
