package dev.zkstore.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folders that a server's configuration names.
 *
 * @param dataDir its snapshots
 * @param dataLogDir its logs, which is the same folder unless it says otherwise
 */
record ZooCfg(Path dataDir, Path dataLogDir) {
  private static final int MAX_BYTES = 1 << 20;

  /** Whether a line of the file sets {@code dataDir} with an equals sign, as YAML never does. */
  static boolean isOne(Path file) {
    return text(file).lines().anyMatch(line -> line.matches("dataDir\\s*=.*"));
  }

  /** Null if the file does not set {@code dataDir}. */
  static @Nullable ZooCfg read(Path file) {
    Properties settings = new Properties();
    try {
      settings.load(new StringReader(text(file)));
    } catch (IOException | IllegalArgumentException e) {
      if (isOne(file)) {
        throw Content.unreadable(file, e);
      }
      return null;
    }
    String data = settings.getProperty("dataDir", "").strip();
    String logs = settings.getProperty("dataLogDir", "").strip();
    if (data.isEmpty()) {
      return null;
    }
    Path dataDir = locate(file, "dataDir", data);
    return new ZooCfg(dataDir, logs.isEmpty() ? dataDir : locate(file, "dataLogDir", logs));
  }

  /** A relative path counts from where the server was started, which the file does not say. */
  private static Path locate(Path file, String key, String value) {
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
    } catch (InvalidPathException e) {
      throw Content.unreadable(file, e);
    }
    if (found.size() == 1) {
      return found.iterator().next();
    }
    throw new ZkStoreException(
        Texts.printable(
            file
                + " has "
                + key
                + "="
                + value
                + (found.isEmpty()
                    ? ", but there is no folder at " + tried
                    : ", which could be " + found)
                + ". Name the data directory itself"));
  }

  private static String text(Path file) {
    try {
      boolean small = Files.isRegularFile(file) && Files.size(file) <= MAX_BYTES;
      return small ? new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "") : "";
    } catch (IOException e) {
      throw Content.unreadable(file, e);
    }
  }
}
