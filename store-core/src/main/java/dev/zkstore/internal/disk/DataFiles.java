package dev.zkstore.internal.disk;

import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The snapshots and logs of one server, each oldest first. */
public record DataFiles(List<DataFile> snapshots, List<DataFile> logs) {
  public DataFiles {
    snapshots = snapshots.stream().sorted().toList();
    logs = logs.stream().sorted().toList();
  }

  /** The files that a server would find in these two folders, which need not exist. */
  public static DataFiles in(Path snapshotFolder, Path logFolder) {
    DataFiles first = in(snapshotFolder);
    return snapshotFolder.equals(logFolder)
        ? first
        : new DataFiles(first.snapshots, in(logFolder).logs);
  }

  public static DataFiles in(Path folder) {
    List<DataFile> snapshots = new ArrayList<>();
    List<DataFile> logs = new ArrayList<>();
    for (Path file : Files.isDirectory(folder) ? list(folder) : List.<Path>of()) {
      String name = file.getFileName().toString();
      if (FileNames.isLog(name)) {
        logs.add(new DataFile(file, FileNames.zxid(name, FileNames.LOG)));
      } else if (FileNames.isSnapshot(name)) {
        snapshots.add(new DataFile(file, FileNames.zxid(name, FileNames.SNAPSHOT)));
      }
    }
    return new DataFiles(snapshots, logs);
  }

  /** A folder's entries, by name. */
  public static List<Path> list(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw Problems.of("Cannot list %s: %s", folder, e);
    }
  }

  /** A store's {@code version-2} and all in it, as the sources of what is made from the store. */
  public static List<Path> ofStore(Path directory) {
    Path folder = directory.resolve(FileNames.VERSION_2);
    List<Path> paths = new ArrayList<>(Files.isDirectory(folder) ? list(folder) : List.of());
    paths.add(folder);
    return paths;
  }

  public static boolean isSame(Path a, Path b) {
    try {
      return a.normalize().equals(b.normalize()) || Files.isSameFile(a, b);
    } catch (IOException oneIsMissing) {
      return false;
    }
  }

  public boolean isEmpty() {
    return snapshots.isEmpty() && logs.isEmpty();
  }

  /** The logs that can hold a txn after this one. */
  public List<DataFile> logsAfter(long zxid) {
    int first = 0;
    for (int i = 1; i < logs.size() && logs.get(i).zxid() - 1 <= zxid; i++) {
      first = i;
    }
    return logs.subList(first, logs.size());
  }

  /** Whether no txn is known to lie between these two. A snapshot's name can show that one does. */
  public boolean follows(long last, long next) {
    if (next == last + 1) {
      return true;
    }
    for (DataFile snapshot : snapshots) {
      if (last < snapshot.zxid() && snapshot.zxid() < next && Zxids.counter(snapshot.zxid()) > 0) {
        return false;
      }
    }
    return Zxids.follows(last, next);
  }

  /** Whether a gap is of the kind left in a member's logs when its leader sends it a snapshot. */
  public boolean caughtUpBetween(long last, long next) {
    for (DataFile snapshot : snapshots) {
      long zxid = snapshot.zxid();
      if (Zxids.epoch(next) > 0 && last < zxid && (zxid == next || Zxids.follows(zxid, next))) {
        return true;
      }
    }
    return false;
  }
}
