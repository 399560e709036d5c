package dev.zkstore.internal.disk.store;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.restore.Restore;
import dev.zkstore.internal.disk.restore.Restored;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Tell;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;

/** Opens a store's files: temporary ones, a new directory, or one that holds data. */
public final class StoreOpener {
  private StoreOpener() {}

  public static boolean holdsData(Path dir, DiskOptions options) {
    return StoreDirectory.kept(Disk.real(), options, dir).holdsData();
  }

  /** Files that are made on first need and deleted at close. */
  public static StoreFiles temporary(Disk disk, DiskOptions options, StartingPoint start) {
    return new StoreFiles(disk, options, null, start.state());
  }

  /** Begins a directory that holds no data yet with the starting snapshot. */
  public static StoreFiles create(Disk disk, DiskOptions options, Path dir, StartingPoint start) {
    StoreDirectory directory = StoreDirectory.kept(disk, options, dir);
    StoreFiles files = new StoreFiles(disk, options, directory, start.state());
    return open(
        files,
        directory,
        () -> {
          if (!directory.isNew()) {
            if (directory.holdsData()) {
              throw Problems.of("%s already holds data. Reopen it without seeds, or empty it", dir);
            }
            directory.requireNothingMisplaced();
          }
          files.beginWith(start, directory.snapshotFile(start.state().zxid()));
        });
  }

  /** Restores a directory as ZooKeeper does when it boots, and logs what was odd about it. */
  public static StoreFiles reopen(Disk open, DiskOptions options, Path dir) {
    Disk disk = open.with(Privacy.of(DataFiles.ofStore(dir), dir));
    StoreDirectory directory = StoreDirectory.kept(disk, options, dir);
    StoreFiles files = new StoreFiles(disk, options, directory, State.EMPTY);
    return open(
        files,
        directory,
        () -> {
          directory.requireNothingMisplaced();
          Restored restored = Restore.to(Point.latest(), directory.files(), false);
          restored.warnings().forEach(Tell::warning);
          Edit edit = restored.state().edit();
          edit.deleteOrphans();
          edit.emptyConfig();
          directory.boot(edit.state());
          files.beginAt(edit.state());
        });
  }

  /** Locks the directory and fills it. Whatever is thrown, nothing of the attempt stays. */
  private static StoreFiles open(StoreFiles files, StoreDirectory kept, IORunnable fill) {
    boolean started = false;
    try {
      kept.open();
      fill.run();
      started = true;
      return files;
    } catch (IOException e) {
      throw Problems.of(
          "Cannot use %s as a data directory: %s. Name a folder that can be written and has room",
          kept.dataDir(), e);
    } finally {
      if (!started) {
        files.abort();
      }
    }
  }
}
