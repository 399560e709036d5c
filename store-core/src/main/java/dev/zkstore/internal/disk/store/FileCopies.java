package dev.zkstore.internal.disk.store;

import static dev.zkstore.internal.disk.FileNames.VERSION_2;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.NewFile;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.disk.log.LogChain;
import dev.zkstore.internal.disk.log.LogWriter;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.state.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies of one running store's files as they were at different times. They share what they have in
 * common through hard links, so each costs the txns since the last one, and a snapshot.
 */
public final class FileCopies {
  /** The logs of the copies so far. They lead from {@link #start} to {@link #copied}. */
  private final List<Path> logs = new ArrayList<>();

  private long start = -1;
  private long copied = -1;

  /**
   * Fills {@code to} with a {@code version-2} that ends at this state.
   *
   * @return the disk, which makes files no more readable than the store's own
   */
  public synchronized Disk copy(Path from, Path to, State state) throws IOException {
    DataFiles files = DataFiles.in(from.resolve(VERSION_2));
    Disk disk = diskFor(files, to);
    Path folder = to.resolve(VERSION_2);
    disk.createDirectory(folder);
    DataFile first = files.snapshots().isEmpty() ? null : files.snapshots().get(0);
    boolean linked = first != null && (first.zxid() < state.zxid() || isShared(first));
    if (first != null && linked) {
      share(disk, first.path(), folder);
      if (first.zxid() != start || !logs.stream().allMatch(Files::exists)) {
        logs.clear();
        start = first.zxid();
        copied = start;
      }
      for (Path log : logs) {
        share(disk, log, folder);
      }
      copyNewTxns(disk, files, state.zxid(), folder);
    }
    if (!linked || start < state.zxid()) {
      Path snapshot = folder.resolve(Snapshots.name(state.zxid()));
      Snapshots.write(disk, DiskOptions.defaults(), state, snapshot);
    }
    return disk;
  }

  /** The store's open log goes on growing, so it cannot be linked to. */
  private void copyNewTxns(Disk disk, DataFiles files, long upTo, Path folder) throws IOException {
    LogChain chain = new LogChain(files.logsAfter(copied), Long.MAX_VALUE);
    Path log = null;
    long last = copied;
    try (LogWriter writer = new LogWriter(disk, DiskOptions.defaults())) {
      while (last < upTo && chain.next()) {
        long zxid = chain.reader().zxid();
        if (zxid > copied) {
          if (log == null) {
            log = folder.resolve(FileNames.log(zxid));
            writer.begin(log);
          }
          writer.copy(chain.reader());
          last = zxid;
        }
      }
      writer.finish();
    }
    if (log != null) {
      logs.add(log);
      copied = last;
    }
  }

  /**
   * Shows the {@code version-2} of a finished folder in another. A final snapshot that the logs
   * make up for is left out: ZooKeeper would rewrite it in both if it booted from one.
   */
  public static Disk mirror(Path from, Path to) throws IOException {
    DataFiles files = DataFiles.in(from.resolve(VERSION_2));
    Disk disk = diskFor(files, to);
    Path folder = to.resolve(VERSION_2);
    disk.createDirectory(folder);
    for (DataFile log : files.logs()) {
      share(disk, log.path(), folder);
    }
    List<DataFile> snapshots = files.snapshots();
    for (DataFile snapshot : snapshots) {
      boolean last = snapshot.equals(snapshots.get(snapshots.size() - 1));
      boolean followed = files.logs().stream().anyMatch(log -> log.zxid() > snapshot.zxid());
      if (!last || followed || isShared(snapshot)) {
        share(disk, snapshot.path(), folder);
      } else if (files.logs().isEmpty() || snapshots.size() == 1) {
        copy(disk, snapshot.path(), folder);
      }
    }
    return disk;
  }

  /** Copies a file into a folder. */
  public static void copy(Disk disk, Path file, Path folder) throws IOException {
    NewFile.copy(disk, file, folder.resolve(file.getFileName()), false);
  }

  /** Links a file that is never changed in place into a folder, or else copies it. */
  public static void share(Disk disk, Path file, Path folder) throws IOException {
    try {
      disk.link(folder.resolve(file.getFileName()), file);
    } catch (IOException | UnsupportedOperationException noLinkThere) {
      copy(disk, file, folder);
    }
  }

  private static boolean isShared(DataFile snapshot) {
    return FileNames.isShared(snapshot.path());
  }

  private static Disk diskFor(DataFiles files, Path to) {
    List<Path> sources = files.snapshots().stream().limit(1).map(DataFile::path).toList();
    return Disk.real().with(Privacy.of(sources, to));
  }
}
