package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the paths that a user gave into one server's files, or says why it cannot. */
final class Locator {
  private final List<Path> given;
  private final Scratch scratch;

  /** Each path that it follows is added to {@code given}. */
  Locator(List<Path> given, Scratch scratch) {
    this.given = given;
    this.scratch = scratch;
  }

  /** The two paths may be the same. */
  Candidate locate(Path data, Path logs) {
    if (data.equals(logs)) {
      return locate(data);
    } else if (isUnused(data) && !isUnused(logs)) {
      // ZooKeeper 3.4 writes no snapshot before its first roll.
      given.add(data);
      return locate(logs);
    }
    Candidate first = locate(data);
    // A server that has logged nothing yet has an empty folder for its logs.
    if (isUnused(logs)) {
      given.add(logs);
      Path folder = logs.endsWith(FileNames.VERSION_2) ? logs : logs.resolve(FileNames.VERSION_2);
      return new Candidate(
          first.label(),
          first.logs().isEmpty() ? folder : first.logFolder(),
          first.snapshots(),
          first.logs(),
          first.warnings());
    }
    Candidate second = locate(logs);

    Candidate both = first.plus(second);
    if (both.snapshots().size() > Math.max(first.snapshots().size(), second.snapshots().size())
        || both.logs().size() > Math.max(first.logs().size(), second.logs().size())) {
      throw several(data + " and " + logs, List.of(first, second));
    }
    return both;
  }

  private Candidate locate(Path path) {
    if (!path.getFileSystem().equals(FileSystems.getDefault())) {
      throw Problems.of(
          "%s is not on a disk. Name the archive that holds it, or copy it out", path.toUri());
    } else if (!Files.exists(path)) {
      throw Problems.of(
          "%s does not exist%s. Name a data directory, a snapshot, a log, a zoo.cfg or an archive",
          path, path.isAbsolute() ? "" : " (looked for " + path.toAbsolutePath() + ")");
    }
    given.add(path);
    if (Files.isDirectory(path)) {
      List<Candidate> found = new FolderSearch(new Origin(path, null)).chosen(given);
      return only(path, found, found.isEmpty() ? names(path) : List.of());
    }
    Content content = Content.of(path);
    if (content.isArchive()) {
      return inArchive(path, content);
    }
    String name = path.getFileName().toString();
    boolean snapshot =
        content == Content.SNAPSHOT || (content == Content.OTHER && FileNames.isSnapshot(name));
    if (snapshot || content == Content.LOG || FileNames.isLog(name)) {
      return Candidate.alone(path, snapshot);
    }

    ZooCfg config = ZooCfg.read(path);
    if (config == null) {
      throw nothing(path, describe(Content.head(path)));
    }
    Candidate moved = config.isFromElsewhere() ? nearby(config) : null;
    if (moved != null) {
      String logs =
          config.dataLogDir().equals(config.dataDir())
              ? ""
              : " and dataLogDir=" + config.dataLogDir();
      return moved.warning(
          "%s has dataDir=%s%s, as on another machine. Took %s"
              .formatted(path, config.dataDir(), logs, moved.label()));
    }
    ZooCfg.Folders folders = config.here();
    return locate(folders.data(), folders.logs());
  }

  /** The files that were copied along with a configuration: by their names, or else in "data". */
  private @Nullable Candidate nearby(ZooCfg config) {
    Path beside = config.file().toAbsolutePath().resolveSibling(".").normalize();
    Path above = beside.resolve("..").normalize();
    ZooCfg.Folders named = config.in(new Origin(above, null));
    if (named != null && Source.looksLikeZooKeeperData(named.data())) {
      return locate(named.data(), named.logs());
    }
    boolean split = !config.dataLogDir().equals(config.dataDir());
    for (Path base : List.of(beside, above)) {
      Path data = base.resolve("data");
      if (Files.isDirectory(data) && Source.looksLikeZooKeeperData(data)) {
        Candidate found = locate(data);
        // Without its logs, the tree would be an older one.
        found = split && found.logs().isEmpty() ? locate(base) : found;
        return split && found.logs().isEmpty() ? null : found;
      }
    }
    return null;
  }

  private Candidate inArchive(Path archive, Content format) {

    Path root = scratch.newFolder(archive);
    List<String> names = Archive.unpack(archive, format, root);
    Origin origin = new Origin(root, archive);
    FolderSearch search = new FolderSearch(origin);
    List<Candidate> found = search.chosen(new ArrayList<>());
    List<String> configs =
        found.isEmpty()
            ? search.strays.stream().filter(ZooCfg::isOne).map(origin::label).toList()
            : List.of();
    if (!configs.isEmpty()) {
      throw Problems.of(
          "There is no ZooKeeper data in %s. It holds %s, whose paths are followed only inside the archive. Pack the data directory too, or name that",
          archive, Texts.some(configs));
    }
    return only(archive, found, names);
  }

  /** Whether this is a server's folder in which it has written no file yet. */
  private static boolean isUnused(Path folder) {
    return Files.isDirectory(folder)
        && (DataFiles.list(folder).isEmpty()
            || Files.isDirectory(folder.resolve(FileNames.VERSION_2)))
        && !FolderSearch.findsAnyIn(folder);
  }

  private static Candidate only(Path source, List<Candidate> found, List<String> entries) {
    if (found.isEmpty()) {
      throw nothing(source, entries.isEmpty() ? "nothing at all" : "only " + Texts.some(entries));
    } else if (found.size() > 1) {
      throw several(source.toString(), found);
    }
    return found.get(0);
  }

  private static ZkStoreException several(String source, List<Candidate> found) {
    return Problems.of(
        "There is more than one set of ZooKeeper files in %s: %s. Name one of them, after unpacking if it is in an archive",
        source, Texts.some(found.stream().map(Candidate::label).toList()));
  }

  private static ZkStoreException nothing(Path source, String found) {
    return Problems.of(
        "There is no ZooKeeper data in %s. Looked for snapshots (starting with ZKSN, perhaps compressed) and logs (starting with ZKLG), alone or in a folder,"
            + " a zip or a tar.gz, and for a zoo.cfg with a line that starts with exactly dataDir=. Found %s. Name the folder that holds version-2",
        source, found);
  }

  private static String describe(byte[] head) {
    return head.length == 0
        ? "an empty file, or one that is not a regular file"
        : "a file that starts with the bytes "
            + HexFormat.ofDelimiter(" ").formatHex(head, 0, Math.min(8, head.length));
  }

  private static List<String> names(Path folder) {
    return DataFiles.list(folder).stream().map(entry -> entry.getFileName().toString()).toList();
  }
}
