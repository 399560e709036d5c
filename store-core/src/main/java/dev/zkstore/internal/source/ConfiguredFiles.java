package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lets a zoo.cfg in a folder or an archive say which of several sets of files is meant. */
final class ConfiguredFiles {
  /** A file that nobody has named is taken for a zoo.cfg only below this size. */
  static final int MAX_BYTES = 64 << 10;

  /** A source with more is not of one server. */
  private static final int MAX_CONFIGS = 16;

  private ConfiguredFiles() {}

  /** The one set that the configurations among the files name, or else all that were found. */
  static List<Candidate> choose(
      List<Candidate> found, List<Path> files, Origin origin, List<Path> read) {
    List<ZooCfg> configs =
        files.stream().flatMap(ConfiguredFiles::config).limit(MAX_CONFIGS + 1).toList();
    Map<ZooCfg.Folders, Path> named = new LinkedHashMap<>();
    for (ZooCfg config : configs) {
      read.add(config.file());
      ZooCfg.Folders folders = config.in(origin);
      if (folders != null) {
        named.putIfAbsent(folders, config.file());
      }
    }
    if (named.size() != 1 || configs.size() > MAX_CONFIGS) {
      return found;
    }
    ZooCfg.Folders folders = named.keySet().iterator().next();
    List<Candidate> chosen =
        found.stream()
            .filter(set -> isIn(set, folders.data()) || isIn(set, folders.logs()))
            .toList();
    List<Candidate> joined = Candidate.joined(chosen);
    if (joined.size() != 1) {
      return found;
    }
    Candidate set = joined.get(0);
    String config = origin.label(named.values().iterator().next());
    for (Candidate other : found) {
      if (!chosen.contains(other)) {
        set = set.warning(other.label() + " was ignored, as " + config + " names " + set.label());
      }
    }
    return List.of(set);
  }

  private static Stream<ZooCfg> config(Path file) {
    try {
      return Stream.ofNullable(
          file.toFile().length() < MAX_BYTES && ZooCfg.isOne(file) ? ZooCfg.read(file) : null);
    } catch (ZkStoreException notOneThatAServerReads) {
      return Stream.empty();
    }
  }

  private static boolean isIn(Candidate set, Path directory) {
    Path version2 = directory.resolve(FileNames.VERSION_2);
    return set.logFolder()
        .toAbsolutePath()
        .normalize()
        .equals(Files.isDirectory(version2) ? version2 : directory);
  }
}
