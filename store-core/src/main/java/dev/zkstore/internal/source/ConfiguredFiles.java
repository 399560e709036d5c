package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lets a zoo.cfg in an archive say which of several sets of files is meant. */
final class ConfiguredFiles {
  /** An archive with more is not of one server. */
  private static final int MAX_CONFIGS = 16;

  private ConfiguredFiles() {}

  /** The one set that the configurations name, or else all that were found. */
  static List<Candidate> choose(List<Candidate> found, List<Path> configs, Origin origin) {
    Map<ZooCfg, Path> named = new LinkedHashMap<>();
    for (Path file : configs.size() > MAX_CONFIGS ? List.<Path>of() : configs) {
      ZooCfg config = ZooCfg.readUnpacked(file, origin.root());
      if (config != null) {
        named.putIfAbsent(config, file);
      }
    }
    if (named.size() != 1) {
      return found;
    }
    ZooCfg config = named.keySet().iterator().next();
    List<Candidate> chosen =
        found.stream()
            .filter(set -> isIn(set, config.dataDir()) || isIn(set, config.dataLogDir()))
            .toList();
    boolean halves = chosen.size() == 2 && chosen.get(0).complements(chosen.get(1));
    if (chosen.size() != 1 && !halves) {
      return found;
    }
    Candidate set = halves ? chosen.get(0).plus(chosen.get(1)) : chosen.get(0);
    List<String> ignored = new ArrayList<>(set.ignored());
    for (Candidate other : found) {
      if (!chosen.contains(other)) {
        ignored.add(
            Texts.printable(
                other.label()
                    + " was ignored, as "
                    + origin.label(named.values().iterator().next())
                    + " does not name it"));
      }
    }
    return List.of(
        new Candidate(set.label(), set.logFolder(), set.snapshots(), set.logs(), ignored));
  }

  private static boolean isIn(Candidate set, Path directory) {
    Path version2 = directory.resolve(FileNames.VERSION_2);
    return set.logFolder().equals(Files.isDirectory(version2) ? version2 : directory);
  }
}
