package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;

/**
 * Files that lie together and could be one server's, or half of them.
 *
 * @param label what messages call it
 * @param logFolder where its logs are or would be
 * @param warnings what was odd about finding them, such as a file that is named almost like one
 */
record Candidate(
    String label,
    Path logFolder,
    List<DataFile> snapshots,
    List<DataFile> logs,
    List<String> warnings) {

  /**
   * The candidates among a folder's files. Files with a server's names come first; only if a kind
   * has none do files under other names count, and then each such snapshot is a candidate.
   */
  static List<Candidate> among(Path folder, List<Path> files, Origin origin) {
    List<DataFile> snapshots = new ArrayList<>();
    List<DataFile> logs = new ArrayList<>();
    List<Path> others = new ArrayList<>();
    boolean genuine = folder.endsWith(FileNames.VERSION_2);
    for (Path file : files) {
      String name = name(file);
      boolean log = FileNames.isLog(name) || (FileNames.isGzippedLog(name) && !hasPlainTwin(file));
      if (log || FileNames.isSnapshot(name)) {
        (log ? logs : snapshots).add(log ? log(file, origin) : snapshot(file, origin));
        // Any program may call its files log.1 and log.2.
        genuine = genuine || Content.of(file) == (log ? Content.LOG : Content.SNAPSHOT);
      } else if (!name.startsWith(FileNames.UNFINISHED)) {
        others.add(file);
      }
    }
    if (!genuine) {
      snapshots.clear();
      logs.clear();
    }
    List<DataFile> renamed = new ArrayList<>();
    List<String> ignored = new ArrayList<>();
    boolean needsLogs = logs.isEmpty();
    for (Path file : others) {
      boolean look = (needsLogs || snapshots.isEmpty()) && Files.isReadable(file);
      Content content = look ? Content.of(file) : Content.OTHER;
      if (content == Content.LOG && needsLogs) {
        logs.add(log(file, origin));
      } else if (content == Content.SNAPSHOT && snapshots.isEmpty()) {
        renamed.add(snapshot(file, origin));
      } else if (content == Content.LOG || content == Content.SNAPSHOT || looksLikeACopy(file)) {
        ignored.add(
            Texts.printable(origin.label(file))
                + " was ignored, as "
                + (FileNames.isGzippedLog(name(file))
                    ? "the same log is there unpacked"
                    : "a server does not give such a name. Rename it to use it"));
      }
    }
    List<Candidate> found = new ArrayList<>();
    for (DataFile snapshot : renamed) {
      found.add(
          new Candidate(origin.label(snapshot.path()), folder, List.of(snapshot), logs, ignored));
    }
    if (found.isEmpty() && (!snapshots.isEmpty() || !logs.isEmpty())) {
      found.add(new Candidate(origin.label(folder), folder, snapshots, logs, ignored));
    }
    return found;
  }

  /** A snapshot or a log that the user named. */
  static Candidate alone(Path file, boolean isSnapshot) {
    Origin origin = new Origin(file.toAbsolutePath().resolveSibling("."), null);
    List<DataFile> snapshots = isSnapshot ? List.of(snapshot(file, origin)) : List.of();
    List<DataFile> logs = isSnapshot ? List.of() : List.of(log(file, origin));
    return new Candidate(file.toString(), origin.root(), snapshots, logs, List.of());
  }

  Candidate warning(String text) {
    List<String> all = new ArrayList<>(warnings);
    all.add(Texts.printable(text));
    return new Candidate(label, logFolder, snapshots, logs, all);
  }

  boolean isWhole() {
    return !snapshots.isEmpty() && !logs.isEmpty();
  }

  /** Whether one has only snapshots and the other only logs. */
  boolean complements(Candidate other) {
    return !isWhole() && !other.isWhole() && logs.isEmpty() != other.logs.isEmpty();
  }

  /** A folder of snapshots and one of logs, with nothing else, are one. */
  static List<Candidate> joined(List<Candidate> found) {
    boolean halves = found.size() == 2 && found.get(0).complements(found.get(1));
    return halves ? List.of(found.get(0).plus(found.get(1))) : found;
  }

  /** The files of both. A file that both have counts once. */
  Candidate plus(Candidate other) {
    List<String> allWarnings = new ArrayList<>(warnings);
    allWarnings.addAll(other.warnings);
    return new Candidate(
        label + " and " + other.label,
        other.logs.isEmpty() ? logFolder : other.logFolder,
        union(snapshots, other.snapshots),
        union(logs, other.logs),
        allWarnings);
  }

  private static List<DataFile> union(List<DataFile> first, List<DataFile> second) {
    Map<Path, DataFile> byPath = new LinkedHashMap<>();
    for (List<DataFile> files : List.of(first, second)) {
      for (DataFile file : files) {
        byPath.put(file.path().toAbsolutePath().normalize(), file);
      }
    }
    return List.copyOf(byPath.values());
  }

  private static boolean hasPlainTwin(Path gzipped) {
    return Files.exists(gzipped.resolveSibling(FilenameUtils.removeExtension(name(gzipped))));
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }

  private static boolean looksLikeACopy(Path file) {
    String name = name(file);
    return FileNames.zxid(name, FileNames.LOG) >= 0
        || FileNames.zxid(name, FileNames.SNAPSHOT) >= 0;
  }

  private static DataFile snapshot(Path file, Origin origin) {
    long zxid = FileNames.zxid(name(file), FileNames.SNAPSHOT);
    return new DataFile(file, zxid, origin.label(file));
  }

  private static DataFile log(Path file, Origin origin) {
    String name = name(file);
    long zxid =
        FileNames.isLog(name) || FileNames.isGzippedLog(name)
            ? FileNames.zxid(name, FileNames.LOG)
            : Formats.firstZxid(Content.plainHead(file));
    return new DataFile(file, zxid, origin.label(file));
  }
}
