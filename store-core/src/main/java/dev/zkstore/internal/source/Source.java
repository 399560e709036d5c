package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.disk.log.LogFollower;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.log.LogRecord;
import dev.zkstore.internal.disk.log.LogView;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.restore.Repair;
import dev.zkstore.internal.disk.restore.Repaired;
import dev.zkstore.internal.disk.restore.Restore;
import dev.zkstore.internal.disk.restore.Restored;
import dev.zkstore.internal.disk.restore.Verification;
import dev.zkstore.internal.disk.restore.Verifier;
import dev.zkstore.internal.disk.snapshot.SnapshotReader;
import dev.zkstore.internal.disk.store.Purge;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Log;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One server's files, as they were found at opening. Only {@link #purge} changes them. */
public final class Source implements AutoCloseable {
  /** The paths that the user named, and those that a configuration led to. */
  private final List<Path> given = new ArrayList<>();

  private final Scratch scratch = new Scratch();
  private final SourceReading reading = new SourceReading(scratch);
  private final Candidate found;
  private final DataFiles files;

  private Source(Path data, Path logs) {
    try {
      found = new Locator(given, scratch).locate(data, logs);
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
    files = new DataFiles(reading.of(found.snapshots()), reading.of(found.logs()));
  }

  /**
   * Finds the files in a folder, a file, a {@code zoo.cfg} or an archive.
   *
   * @throws ZkStoreException if there are none, or those of several servers
   */
  public static Source open(Path source) {
    return open(source, source);
  }

  /** Finds snapshots in one place and logs in another. */
  public static Source open(Path data, Path logs) {
    return new Source(data, logs);
  }

  /** Whether this is meant for {@link #open}, which may still refuse it. Any archive is. */
  public static boolean looksLikeZooKeeperData(Path path) {
    if (Files.isDirectory(path)) {
      return Files.isDirectory(path.resolve(FileNames.VERSION_2)) || FolderSearch.findsAnyIn(path);
    }
    String name = String.valueOf(path.getFileName());
    return Files.isRegularFile(path)
        && (Content.of(path) != Content.OTHER
            || FileNames.isSnapshot(name)
            || FileNames.isLog(name)
            || ZooCfg.isOne(path));
  }

  public static boolean isArchive(Path path) {
    return Content.of(path).isArchive();
  }

  /** Reports all later reading. */
  public void progress(Progress listener) {
    reading.progress = listener;
  }

  public Restored restore(Point point) {
    return restore(point, false);
  }

  /** If allowed, a node whose ACL is in neither snapshot nor log gets an empty list. */
  public Restored restore(Point point, boolean allowUnresolvedAcls) {
    return withNotes(Restore.to(point, files, allowUnresolvedAcls));
  }

  /** The oldest tree that the files give. After a purge the logs begin earlier than that. */
  public Restored earliest() {
    return withNotes(Restore.earliest(files));
  }

  /** The oldest tree from which the logs lead to the latest with no gap. */
  public Restored earliestUnbroken() {
    return withNotes(Restore.earliestUnbroken(files));
  }

  /** The txns of all logs. Iteration throws at damage, and at a gap that no snapshot explains. */
  public Log log() {
    return log(warning -> {});
  }

  /** Like {@link #log()}, and tells of torn records and explained gaps as it meets them. */
  public Log log(Consumer<String> warnings) {
    return new LogView(files, warnings);
  }

  /** The records of all logs. Iteration throws at damage, but only warns of a gap. */
  public Iterable<LogRecord> records(Consumer<String> warnings) {
    return new LogView(files, warnings).records();
  }

  /** The oldest log, which must exist. */
  public LogReader firstLog() {
    return LogReader.open(files.logs().get(0));
  }

  /** Follows the folder of the logs, from the txn after a zxid. */
  public LogFollower follow(long afterZxid, Consumer<String> warnings) {
    requireNoArchive("followed");
    for (DataFile log : files.logsAfter(afterZxid)) {
      if (SourceReading.isGzipped(log)) {
        throw Problems.of(
            "%s is gzipped, and only a server's own logs can be followed. Begin at a later zxid",
            log);
      }
    }
    return new LogFollower(found.logFolder(), afterZxid, warnings);
  }

  public Verification verify() {
    return Verifier.verify(files, warnings());
  }

  /**
   * Writes the sound part to a directory that is missing or empty. If asked, a record with a bad
   * checksum that still parses counts as sound.
   */
  public Repaired repair(Path newDirectory, boolean keepDamaged) {
    Disk disk = Disk.real().with(Privacy.of(inputs(), newDirectory));
    return Repair.into(newDirectory, disk, files, keepDamaged);
  }

  /** Deletes the files that the newest snapshots make unnecessary, and returns them. */
  public List<Path> purge(int keep, boolean dryRun) {
    requireNoArchive("purged");
    List<Path> doomed = Purge.plan(files, keep);
    if (!dryRun) {
      Purge.delete(Disk.real(), doomed);
    }
    return doomed;
  }

  /** Oldest first. Those of an archive are temporary copies. */
  public List<Path> snapshots() {
    return files.snapshots().stream().map(DataFile::path).toList();
  }

  /** Oldest first. Those of an archive are temporary copies. */
  public List<Path> logs() {
    return files.logs().stream().map(DataFile::path).toList();
  }

  /** The user's files and folders that were read: if none has changed, nor has the source. */
  public List<Path> inputs() {
    Set<Path> inputs = new LinkedHashSet<>(given);
    for (List<Path> group : List.of(snapshots(), logs())) {
      for (Path file : group) {
        Path folder = file.getParent();
        if (!scratch.holds(file) && !inputs.contains(file)) {
          if (folder != null) {
            inputs.add(folder);
          }
          inputs.add(file);
        }
      }
    }
    Path directory = directory().orElse(null);
    for (String name : FileNames.BESIDE_THE_LOG) {
      if (directory != null && !scratch.holds(directory) && Files.exists(directory.resolve(name))) {
        inputs.add(directory.resolve(name));
      }
    }
    return List.copyOf(inputs);
  }

  /**
   * Whether a snapshot in this folder, whose links are resolved, would be found with these files.
   */
  public boolean liesIn(@Nullable Path folder) {
    return !isOneFile() && Privacy.real(anyFile().resolveSibling(".")).equals(folder);
  }

  /** The folder that holds the {@code version-2} in which the files lie, if they do. */
  public Optional<Path> directory() {
    return Optional.ofNullable(anyFile().toAbsolutePath().getParent())
        .filter(folder -> folder.endsWith(FileNames.VERSION_2) && !isOneFile())
        .map(Path::getParent);
  }

  /** What was odd about finding the files. A restore's warnings include these. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(found.warnings());
    if (seemsToLackLogs()) {
      warnings.add(
          Texts.printable(found.label())
              + " has no log, so any writes after its newest snapshot are missing. If the server"
              + " has a dataLogDir, name that too");
    }
    return warnings;
  }

  /** Deletes what was unpacked. */
  @Override
  public void close() {
    scratch.close();
  }

  @Override
  public String toString() {
    return Texts.printable(found.label());
  }

  private Path anyFile() {
    return (files.snapshots().isEmpty() ? logs() : snapshots()).get(0);
  }

  /** Whether the user named one snapshot or log, so that what lies beside it does not count. */
  private boolean isOneFile() {
    return files.snapshots().size() + files.logs().size() == 1 && given.contains(anyFile());
  }

  /** One snapshot is a seed in its own right, unless it is the one that a new server writes. */
  private boolean seemsToLackLogs() {
    return files.logs().isEmpty()
        && !isOneFile()
        && (files.snapshots().size() > 1
            || (files.snapshots().get(0).zxid() == 0
                && !SnapshotReader.saysLogsLieBeside(files.snapshots().get(0))));
  }

  private Restored withNotes(Restored restored) {
    List<String> warnings = warnings();
    warnings.addAll(restored.warnings());
    return new Restored(restored.state(), warnings);
  }

  private void requireNoArchive(String action) {
    if (given.stream().anyMatch(Source::isArchive)) {
      throw Problems.of(
          "%s is in an archive, which cannot be %s. Name a data directory", this, action);
    }
  }
}
