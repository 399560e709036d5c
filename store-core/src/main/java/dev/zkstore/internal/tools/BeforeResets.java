package dev.zkstore.internal.tools;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Privacy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** The folders into which a store's resets have moved its files. */
final class BeforeResets {
  private static final Pattern NAME = Pattern.compile(FileNames.BEFORE_RESET + "\\d+");

  private BeforeResets() {}

  /** Those of the store in this directory, oldest first. */
  static List<Path> in(Path directory) {
    // A detached store's directory has only a link to the live files.
    Path files = directory.resolve(FileNames.VERSION_2);
    Path home = Files.isSymbolicLink(files) ? Privacy.real(files).resolveSibling("") : directory;
    return DataFiles.list(home).stream()
        .filter(folder -> NAME.matcher(folder.getFileName().toString()).matches())
        .filter(folder -> Files.isDirectory(folder.resolve(FileNames.VERSION_2)))
        // The sort is stable, and of two numbers the shorter is the smaller.
        .sorted(Comparator.comparingInt(folder -> folder.toString().length()))
        .toList();
  }
}
