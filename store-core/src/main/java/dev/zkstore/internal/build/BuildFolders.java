package dev.zkstore.internal.build;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Where the plugin keeps a store's files, which is also where a test looks for that store. */
public final class BuildFolders {
  public static final String DEFAULT_ID = "default";

  /**
   * With no dot, an id is never a path, one of our files, or the folder of a class in a package.
   */
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

  private BuildFolders() {}

  /** The folder that holds all of a module's stores. */
  public static Path root(Path buildDirectory) {
    return buildDirectory.toAbsolutePath().normalize().resolve("zkstore");
  }

  public static Path of(Path buildDirectory, String id) {
    if (!ID.matcher(id).matches()) {
      throw Problems.of(
          "%s is not a store id. Use up to 64 letters, digits, - and _, as in orders-2",
          Texts.quote(id));
    }
    return root(buildDirectory).resolve(id);
  }
}
