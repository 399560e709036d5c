package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.NewFile;
import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.internal.disk.log.LogChain;
import dev.zkstore.internal.disk.log.LogEnding;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.log.LogWriter;
import dev.zkstore.internal.disk.snapshot.DamagedSnapshot;
import dev.zkstore.internal.disk.snapshot.Snapshot;
import dev.zkstore.internal.disk.snapshot.SnapshotReader;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies the sound part of some files to a new directory: the latest tree that can be restored, and
 * the unbroken history that leads up to it. The source is only read.
 */
public final class Repair {
  private final DataFiles files;
  private final Disk disk;
  private final List<String> lost = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Valid records that follow each other. The index is the first one's among all valid records. */
  private record Run(long index, long count, long first, long last) {}

  private Repair(DataFiles files, Disk disk) {
    this.disk = disk;
    this.files = files;
  }

  /**
   * Writes {@code version-2} into a directory that is missing or empty.
   *
   * @param keepDamaged whether to keep a record with a bad checksum that still parses
   */
  public static Repaired into(Path directory, Disk disk, DataFiles files, boolean keepDamaged) {
    boolean existed = Files.exists(directory);
    if (existed && (!Files.isDirectory(directory) || !DataFiles.list(directory).isEmpty())) {
      throw Problems.of("%s is not an empty folder. Name a new one for the repair", directory);
    }
    List<MendedLog> mended = files.logs().stream().map(log -> new MendedLog(log)).toList();
    List<MendedLog.Doubt> doubts = mended.stream().flatMap(log -> log.doubts().stream()).toList();
    Repair repair =
        new Repair(
            keepDamaged ? new DataFiles(files.snapshots(), List.copyOf(mended)) : files, disk);
    if (!keepDamaged && !doubts.isEmpty()) {
      repair.notes.add(
          doubts.get(0).damage().message()
              + ". That record still parses: --keep-damaged keeps it, and those after it");
    }
    Restored sound = repair.soundPart();
    Path version2 = directory.toAbsolutePath().resolve(FileNames.VERSION_2);
    Path unfinished = FileNames.unfinished(version2);
    try {
      disk.createDirectory(unfinished);
      Repaired repaired = repair.write(sound, keepDamaged ? doubts : List.of(), unfinished);
      disk.move(unfinished, version2);
      return repaired;
    } catch (IOException e) {
      throw Problems.of("Cannot write %s: %s", directory, e);
    } finally {
      if (!Files.exists(version2)) {
        disk.discard(existed ? unfinished : directory);
      }
    }
  }

  private Restored soundPart() {
    try {
      return Restore.to(Point.latest(), files, false);
    } catch (Unrestorable e) {
      if (e.lastGoodZxid < 0) {
        throw e;
      }
      return Restore.to(Point.zxid(e.lastGoodZxid), files, false);
    }
  }

  private Repaired write(Restored sound, List<MendedLog.Doubt> doubts, Path folder)
      throws IOException {
    State state = sound.state();
    long last = state.zxid();
    Run kept = new Run(0, 0, last + 1, last);
    long reached = last;
    for (Run run : runs(last)) {
      if (run.last == last && kept.count == 0) {
        kept = run;
      } else if (run.first <= last) {
        lose("Left out " + describe(run) + ": the tree has them, but no unbroken log follows them");
      } else {
        if (run.first > reached && !files.follows(reached, run.first)) {
          lose("Lost " + Zxids.between(reached, run.first) + ": no valid record is left");
        }
        lose("Lost " + describe(run) + ": they are readable, but come after the break");
        reached = Math.max(reached, run.last);
      }
    }
    copyRecords(kept, folder);
    for (DataFile snapshot : files.snapshots()) {
      copyIfSound(snapshot, kept, folder);
    }
    Snapshots.write(disk, DiskOptions.defaults(), state, folder.resolve(Snapshots.name(last)));
    notes.addAll(0, sound.warnings());
    List<String> inDoubt =
        doubts.stream()
            .filter(doubt -> doubt.txn().zxid() <= last)
            .map(MendedLog.Doubt::message)
            .toList();
    return new Repaired(last, kept.count, lost, inDoubt, notes);
  }

  /** Splits the valid records wherever one is missing, and after the last that is kept. */
  private List<Run> runs(long cut) {
    List<Run> runs = new ArrayList<>();
    LogChain chain = new LogChain(files.logs(), -1);
    for (long index = 0; chain.next(); index++) {
      chain.passed().forEach(this::lose);
      long zxid = chain.zxid();
      long last = chain.before();
      if (runs.isEmpty() || chain.breaksAfter(last, files) || (last == cut && zxid != cut)) {
        runs.add(new Run(index, 1, zxid, zxid));
      } else {
        Run run = runs.remove(runs.size() - 1);
        runs.add(new Run(run.index, run.count + 1, run.first, zxid));
      }
    }
    chain.passed().forEach(this::lose);
    return runs;
  }

  private void copyRecords(Run run, Path folder) throws IOException {
    LogChain chain = new LogChain(files.logs(), Long.MAX_VALUE);
    try (LogWriter writer = new LogWriter(disk, DiskOptions.defaults())) {
      DataFile source = null;
      for (long index = 0; index < run.index + run.count && chain.next(); index++) {
        LogReader reader = chain.reader();
        if (index >= run.index) {
          if (!reader.file().equals(source)) {
            writer.finish();
            writer.begin(folder.resolve(FileNames.log(reader.zxid())));
            source = reader.file();
          }
          writer.copy(reader);
        }
      }
      writer.finish();
    }
  }

  private void copyIfSound(DataFile file, Run kept, Path folder) throws IOException {
    try {
      Snapshot snapshot = SnapshotReader.read(file);
      long zxid = file.zxid();
      if (snapshot.end() > kept.last) {
        lose("Left out " + file + ": it shows txns after " + Texts.hex(kept.last));
      } else if (zxid >= 0 && zxid < kept.first && !files.follows(zxid, kept.first)) {
        lose("Left out " + file + ": no unbroken log follows it");
      } else if (zxid >= 0 && zxid < kept.last) {
        Path copy = folder.resolve(FileNames.snapshot(zxid, SnapshotReader.compression(file)));
        if (!Files.exists(copy)) {
          NewFile.copy(disk, file.path(), copy, false);
        }
      }
    } catch (DamagedSnapshot e) {
      lose(
          e.description
              + (file.zxid() > kept.last
                  ? ". Lost with it: " + Zxids.range(kept.last + 1, file.zxid())
                  : ". It is left out, and the tree does not need it"));
    }
  }

  private static String describe(Run run) {
    return Zxids.range(run.first, run.last) + " (" + run.count + " in all)";
  }

  private void lose(LogEnding ending) {
    if (ending.kind() != LogEnding.Kind.EMPTY) {
      lose(ending.message() + (ending.isDamage() ? ". What was written there is lost" : ""));
    }
  }

  private void lose(String sentence) {
    if (lost.size() < Verifier.MAX_FINDINGS) {
      lost.add(sentence);
    } else if (lost.size() == Verifier.MAX_FINDINGS) {
      lost.add("More was lost than this list shows");
    }
  }
}
