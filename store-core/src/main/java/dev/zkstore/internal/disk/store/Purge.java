package dev.zkstore.internal.disk.store;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.restore.Restore;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Deletes the files that the newest snapshots have made unnecessary. Unlike ZooKeeper's purge, it
 * counts only the snapshots that give a tree.
 */
public final class Purge {
  private static final int LEAST_KEPT = 3;

  private Purge() {}

  /** What can go if this many snapshots stay: snapshots and then logs, oldest first. */
  public static List<Path> plan(DataFiles files, int keep) {
    if (keep < LEAST_KEPT) {
      throw Problems.of("A purge must keep at least %s snapshots, not %s", LEAST_KEPT, keep);
    }
    // Reading snapshots is costly, and of no use if nothing could go even were they all sound.
    if (before(oldestKept(files, keep, snapshot -> true), files).isEmpty()) {
      return List.of();
    }
    return before(
        oldestKept(files, keep, snapshot -> Restore.canStartFrom(snapshot, files)), files);
  }

  private static long oldestKept(DataFiles files, int keep, Predicate<DataFile> counts) {
    long oldestKept = -1;
    int kept = 0;
    for (int i = files.snapshots().size() - 1; i >= 0 && kept < keep; i--) {
      DataFile snapshot = files.snapshots().get(i);
      if (snapshot.zxid() != oldestKept && counts.test(snapshot)) {
        oldestKept = snapshot.zxid();
        kept++;
      }
    }
    return oldestKept;
  }

  private static List<Path> before(long oldestKept, DataFiles files) {
    List<Path> doomed = new ArrayList<>();
    for (DataFile snapshot : files.snapshots()) {
      if (snapshot.zxid() < oldestKept) {
        doomed.add(snapshot.path());
      }
    }
    List<DataFile> logs = files.logs();
    // The newest log that is named up to that snapshot may go on past it.
    for (int i = 0; i + 1 < logs.size() && logs.get(i + 1).zxid() <= oldestKept; i++) {
      doomed.add(logs.get(i).path());
    }
    return doomed;
  }

  public static void delete(Disk disk, List<Path> doomed) {
    for (Path file : doomed) {
      try {
        disk.delete(file);
      } catch (IOException e) {
        throw Problems.of("Cannot delete %s: %s", file, e);
      }
    }
  }
}
