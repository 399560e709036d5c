package dev.zkstore.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folders that a server's configuration names, as it writes them.
 *
 * @param dataDir its snapshots
 * @param dataLogDir its logs, which is the same folder unless it says otherwise
 */
record ZooCfg(Path file, String dataDir, String dataLogDir) {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_NAMES = 32;

  /** On any system. */
  private static final Pattern ABSOLUTE = Pattern.compile("(?s)([A-Za-z]:)?[\\\\/].*");

  /** People type {@code C:\zk\data}, although a properties file needs each backslash twice. */
  private static final Pattern UNDOUBLED =
      Pattern.compile("(?m)^[ \\t]*data(Log)?Dir[ \\t]*=[ \\t]*[A-Za-z]:\\\\[^\\\\].*");

  /** Where the two folders are on this machine. */
  record Folders(Path data, Path logs) {}

  /** Whether a line of the file sets {@code dataDir} with an equals sign, as YAML never does. */
  static boolean isOne(Path file) {
    return isOne(text(file));
  }

  static boolean isOne(String text) {
    return text.contains("dataDir")
        && text.lines().anyMatch(line -> line.matches("\uFEFF?dataDir\\s*=.*"));
  }

  /** Null if the file does not set {@code dataDir}. */
  static @Nullable ZooCfg read(Path file) {
    String text =
        UNDOUBLED
            .matcher(text(file))
            .replaceAll(line -> Matcher.quoteReplacement(line.group().replace("\\", "\\\\")));
    Properties settings = new Properties();
    try {
      settings.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      if (isOne(text)) {
        throw Content.unreadable(file, e);
      }
      return null;
    }
    String data = settings.getProperty("dataDir", "").strip();
    String logs = settings.getProperty("dataLogDir", "").strip();
    return data.isEmpty() ? null : new ZooCfg(file, data, logs.isEmpty() ? data : logs);
  }

  /** Whether it names a place on another machine. Beside a dataDir that is here, none is. */
  boolean isFromElsewhere() {
    return isMissing(dataDir) || (!ABSOLUTE.matcher(dataDir).matches() && isMissing(dataLogDir));
  }

  private boolean isMissing(String value) {
    try {
      return ABSOLUTE.matcher(value).matches() && !Files.isDirectory(Path.of(value));
    } catch (InvalidPathException notOnThisSystem) {
      return true;
    }
  }

  /**
   * The folders, if the server ran on this machine.
   *
   * @throws ZkStoreException if one is missing or ambiguous
   */
  Folders here() {
    return new Folders(here("dataDir", dataDir), here("dataLogDir", dataLogDir));
  }

  /** A relative path counts from where the server was started, which the file does not say. */
  private Path here(String key, String value) {
    Set<Path> tried = new LinkedHashSet<>();
    Set<Path> found = new LinkedHashSet<>();
    try {
      Path beside = file.toAbsolutePath().resolveSibling(".");
      for (Path base : List.of(beside, beside.resolve(".."), Path.of("").toAbsolutePath())) {
        Path folder = base.resolve(value).normalize();
        if (tried.add(folder) && Files.isDirectory(folder)) {
          found.add(folder);
        }
      }
    } catch (InvalidPathException notOnThisSystem) {
      tried.clear();
    }
    if (found.size() == 1) {
      return found.iterator().next();
    }
    throw Problems.of(
        "%s has %s=%s%s. Name the data directory itself",
        file,
        key,
        value,
        found.isEmpty()
            ? ", but there is no folder at "
                + (isMissing(value) || tried.isEmpty() ? "that path" : tried)
            : ", which could be " + found);
  }

  /** The folders in a copy that holds this file, or null. Nothing outside the copy is looked at. */
  @Nullable Folders in(Origin copy) {
    Path data = in(copy, dataDir);
    Path logs = in(copy, dataLogDir);
    return data == null || logs == null ? null : new Folders(data, logs);
  }

  /**
   * A copy may have been made from any folder, so the longest end of the path counts, as seen from
   * the file's own folder or the nearest above it.
   */
  private @Nullable Path in(Origin copy, String value) {
    Path root = copy.root().toAbsolutePath().normalize();
    List<String> names =
        Arrays.stream(value.replaceFirst("^[A-Za-z]:", "").split("[\\\\/]"))
            .filter(name -> !name.isEmpty() && !name.equals("."))
            .toList();
    for (int skip = Math.max(0, names.size() - MAX_NAMES); skip < names.size(); skip++) {
      String end = String.join("/", names.subList(skip, names.size()));
      for (Path base = file.toAbsolutePath().normalize().getParent();
          base != null && base.startsWith(root);
          base = base.getParent()) {
        try {
          Path folder = base.resolve(copy.spelled(end)).normalize();
          if (folder.startsWith(root) && Files.isDirectory(folder)) {
            return folder;
          }
        } catch (InvalidPathException notOnThisSystem) {
          // A shorter end may be.
        }
      }
    }
    return null;
  }

  /** An empty file is not opened, as it may be a store's lock. */
  private static String text(Path file) {
    try {
      long size = Files.isRegularFile(file) ? Files.size(file) : 0;
      return size > 0 && size <= MAX_BYTES
          ? Texts.withoutBom(new String(Files.readAllBytes(file), UTF_8))
          : "";
    } catch (IOException e) {
      throw Content.unreadable(file, e);
    }
  }
}
