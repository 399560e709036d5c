package dev.zkstore.internal.disk.store;

import static dev.zkstore.internal.disk.FileNames.VERSION_2;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.DirectoryLock;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.disk.log.LogEnding;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.snapshot.DamagedSnapshot;
import dev.zkstore.internal.disk.snapshot.SnapshotReader;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The folders of one store: it makes, locks, turns over and removes them. */
final class StoreDirectory {
  private final Disk disk;
  private final DiskOptions options;
  private final Path dataDir;
  private final Path logDir;
  private final Path snapshotFolder;
  private final Path logFolder;
  private final List<Path> made = new ArrayList<>();
  private final List<DirectoryLock> locks = new ArrayList<>();
  private final Turnover turnover;
  private int resets;

  StoreDirectory(Disk disk, DiskOptions options, Path dataDir, Path logDir) {
    this.disk = disk;
    this.options = options;
    this.turnover = new Turnover(disk, options.forceSync());
    this.dataDir = dataDir.toAbsolutePath();
    Path logs = logDir.toAbsolutePath();
    this.logDir = DataFiles.isSame(this.dataDir, logs) ? this.dataDir : logs;
    this.snapshotFolder = this.dataDir.resolve(VERSION_2);
    this.logFolder = this.logDir.resolve(VERSION_2);
  }

  static StoreDirectory kept(Disk disk, DiskOptions options, Path dataDir) {
    return new StoreDirectory(
        disk, options, dataDir, Objects.requireNonNullElse(options.dataLogDir(), dataDir));
  }

  static StoreDirectory temporary(Disk disk, DiskOptions options) throws IOException {
    Path directory = Files.createTempDirectory("zkstore-");
    StoreDirectory made = new StoreDirectory(disk, options, directory, directory);
    try {
      made.make(made.snapshotFolder);
    } catch (IOException e) {
      Files.delete(directory);
      throw e;
    }
    return made;
  }

  Path dataDir() {
    return dataDir;
  }

  Path logFolder() {
    return logFolder;
  }

  Path snapshotFile(long zxid) {
    return snapshotFolder.resolve(FileNames.snapshot(zxid, options.compression()));
  }

  DataFiles files() {
    return DataFiles.in(snapshotFolder, logFolder);
  }

  /** Whether {@link #open} has just made every folder, so that none needs a look. */
  boolean isNew() {
    return made.containsAll(List.of(dataDir, snapshotFolder, logFolder));
  }

  boolean holdsData() {
    return !DataFiles.in(snapshotFolder).isEmpty()
        || (isSplit() && !DataFiles.in(logFolder).isEmpty())
        || resetWasCutShort();
  }

  /** Makes what is missing and takes the locks. */
  void open() throws IOException {
    for (Path directory : isSplit() ? List.of(dataDir, logDir) : List.of(dataDir)) {
      make(directory);
      locks.add(DirectoryLock.acquire(directory));
    }
    if (!made.contains(dataDir) && resetWasCutShort()) {
      disk.move(nextVersion2(), snapshotFolder);
      sync(dataDir);
    }
    make(snapshotFolder);
    make(logFolder);
  }

  /** Refuses data that lies where this store would not read it. */
  void requireNothingMisplaced() {
    if (isSplit()) {
      refuse(DataFiles.in(snapshotFolder).logs(), "Move the logs to " + logFolder);
      refuse(DataFiles.in(logFolder).snapshots(), "Move the snapshots to " + snapshotFolder);
    }
    Path gzipped = newestLogIfGzipped();
    if (gzipped != null) {
      throw Problems.of(
          "%s is gzipped, and a server would go on without its txns. Unpack it, or use these files as a seed",
          gzipped);
    }
    if (!holdsData()) {
      refuse(
          DataFiles.in(dataDir).snapshots(),
          "A dataDir is the folder that holds version-2: name that, or use these files as a seed");
    }
  }

  /** The lack of an older one shows as a gap, if it is needed. */
  private @Nullable Path newestLogIfGzipped() {
    Path gzipped = null;
    long newest = -1;
    // A plain log is listed before its gzipped twin.
    for (Path file : DataFiles.list(logFolder)) {
      String name = file.getFileName().toString();
      if ((FileNames.isLog(name) || FileNames.isGzippedLog(name))
          && FileNames.zxid(name, FileNames.LOG) > newest) {
        newest = FileNames.zxid(name, FileNames.LOG);
        gzipped = FileNames.isLog(name) ? null : file;
      }
    }
    return gzipped;
  }

  private static void refuse(List<DataFile> misplaced, String wayOut) {
    if (!misplaced.isEmpty()) {
      throw Problems.of("%s is not where a server reads it. %s", misplaced.get(0), wayOut);
    }
  }

  /** Writes the boot snapshot, then removes what a crash left and ZooKeeper would trip over. */
  void boot(State state) throws IOException {
    Path written = snapshotFile(state.zxid());
    try {
      Snapshots.write(disk, options, state, written);
    } catch (IOException e) {
      if (!Disk.mayBeHeldOpen(e) || !holds(written, state)) {
        throw e;
      }
    }
    DataFiles files = files();
    for (DataFile snapshot : files.snapshots()) {
      if (snapshot.zxid() == state.zxid() && !snapshot.path().equals(written)) {
        disk.delete(snapshot.path());
      }
    }
    for (DataFile log : files.logsAfter(state.zxid())) {
      LogReader reader = new LogReader(log, Long.MAX_VALUE);
      if (!reader.next() && reader.ending().kind() == LogEnding.Kind.EMPTY) {
        disk.delete(log.path());
      }
    }
    deleteUnfinished(snapshotFolder);
    deleteUnfinished(logFolder);
  }

  private static boolean holds(Path snapshot, State state) {
    try {
      return Files.exists(snapshot)
          && SnapshotReader.read(new DataFile(snapshot, state.zxid())).state().equals(state);
    } catch (DamagedSnapshot e) {
      return false;
    }
  }

  /** Prepares the folder that {@link #turnOver} puts in place, and returns its snapshot's path. */
  Path prepareNext(long zxid) throws IOException {
    Path next = nextVersion2();
    for (Path stale : Files.isDirectory(next) ? DataFiles.list(next) : List.<Path>of()) {
      disk.delete(stale);
    }
    make(next);
    return next.resolve(snapshotFile(zxid).getFileName());
  }

  /** Moves the files so far aside, and the prepared folder into their place. */
  void turnOver(WrittenLogs logs) throws IOException {
    String aside;
    do {
      aside = FileNames.BEFORE_RESET + ++resets;
    } while (Files.exists(dataDir.resolve(aside)) || Files.exists(logDir.resolve(aside)));
    make(dataDir.resolve(aside));
    make(logDir.resolve(aside));
    turnover.deleteOriginals(false);
    Path oldSnapshots = dataDir.resolve(aside).resolve(VERSION_2);
    boolean emptied =
        logs.move(
            logDir.resolve(aside).resolve(VERSION_2), oldLogs -> setAside(oldSnapshots, oldLogs));
    for (String name : FileNames.BESIDE_THE_LOG) {
      if (Files.exists(dataDir.resolve(name))) {
        turnover.moveOrCopy(dataDir.resolve(name), dataDir.resolve(aside).resolve(name));
      }
    }
    if (!emptied || !turnover.tryMove(nextVersion2(), snapshotFolder)) {
      turnover.copyAll(nextVersion2(), snapshotFolder);
      disk.discard(nextVersion2());
    }
    sync(dataDir);
    make(logFolder);
    turnover.deleteOriginals(false);
  }

  /** Whether the snapshots' folder is gone. If it stays, so must the logs that follow them. */
  private boolean setAside(Path oldSnapshots, Path oldLogs) throws IOException {
    boolean moved = turnover.tryMove(snapshotFolder, oldSnapshots);
    if (!moved) {
      turnover.copyAll(snapshotFolder, oldSnapshots);
    }
    if (isSplit()) {
      sync(dataDir);
      if (!moved || !turnover.tryMove(logFolder, oldLogs)) {
        turnover.copyAll(logFolder, oldLogs);
      }
    }
    return moved;
  }

  void unlock() throws IOException {
    turnover.deleteOriginals(true);
    while (!locks.isEmpty()) {
      locks.remove(locks.size() - 1).close();
    }
  }

  /** Undoes a failed start: removes these files, and the folders that were made and are empty. */
  void remove(List<Path> files) throws IOException {
    try {
      for (Path file : files) {
        disk.delete(file);
      }
    } finally {
      unlock();
    }
    for (int i = made.size() - 1; i >= 0; i--) {
      if (Files.isDirectory(made.get(i)) && DataFiles.list(made.get(i)).isEmpty()) {
        disk.delete(made.get(i));
      }
    }
  }

  private boolean isSplit() {
    return !logDir.equals(dataDir);
  }

  private Path nextVersion2() {
    return FileNames.unfinished(snapshotFolder);
  }

  private boolean resetWasCutShort() {
    return !Files.exists(snapshotFolder) && !DataFiles.in(nextVersion2()).isEmpty();
  }

  private void make(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !Files.isDirectory(directory)) {
      make(parent);
      // The folders above a private store are not its own to close.
      boolean own = directory.startsWith(dataDir) || directory.startsWith(logDir);
      (own ? disk : disk.with(Privacy.NONE)).createDirectory(directory);
      made.add(directory);
      sync(parent);
    }
  }

  private void sync(Path directory) throws IOException {
    if (options.forceSync()) {
      disk.syncDirectory(directory);
    }
  }

  private void deleteUnfinished(Path folder) throws IOException {
    for (Path file : DataFiles.list(folder)) {
      if (file.getFileName().toString().startsWith(FileNames.UNFINISHED)) {
        disk.discard(file);
      }
    }
  }
}
