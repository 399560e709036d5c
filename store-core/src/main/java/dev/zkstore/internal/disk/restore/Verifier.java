package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.log.LogChain;
import dev.zkstore.internal.disk.log.LogEnding;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.restore.Flaw.Kind;
import dev.zkstore.internal.disk.snapshot.DamagedSnapshot;
import dev.zkstore.internal.disk.snapshot.Snapshot;
import dev.zkstore.internal.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Checks every checksum, seal, digest and gap, also where a restore would not look. */
public final class Verifier {
  /** Of each of damage and warnings. */
  static final int MAX_FINDINGS = 1000;

  private final DataFiles files;
  private final List<Flaw> findings = new ArrayList<>();
  private long damage;
  private long warnings;

  private Verifier(DataFiles files) {
    this.files = files;
  }

  /** The notes are what was odd about finding the files. */
  public static Verification verify(DataFiles files, List<String> notes) {
    Verifier verifier = new Verifier(files);
    notes.forEach(note -> verifier.add(new Flaw(false, Kind.IGNORED_FILE, "", -1, note)));
    verifier.checkSnapshotsAndDigests();
    long txns = verifier.checkLogs();
    OptionalLong restoresTo = verifier.checkRestore();
    return new Verification(
        verifier.all(), files.snapshots().size(), files.logs().size(), txns, restoresTo);
  }

  /** Each sound snapshot is replayed until the next takes over, so every digest is met once. */
  private void checkSnapshotsAndDigests() {
    boolean fromEmpty =
        Restore.logsBeginAtOne(files)
            && (files.snapshots().isEmpty() || files.snapshots().get(0).zxid() > 0);
    Snapshot previous = fromEmpty ? Snapshot.exact("the empty tree", State.EMPTY) : null;
    for (DataFile file : files.snapshots()) {
      try {
        Snapshot snapshot = Restore.load(file, files);
        checkDigests(previous, snapshot.end());
        previous = snapshot;
      } catch (DamagedSnapshot e) {
        add(new Flaw(true, Kind.SNAPSHOT, file.toString(), e.offset, e.description));
      }
    }
    checkDigests(previous, Replay.TO_THE_END);
  }

  private void checkDigests(@Nullable Snapshot from, long to) {
    if (from == null) {
      return;
    }
    Replay replay = new Replay(from, files);
    try {
      replay.runTo(to);
    } catch (Unrestorable reportedWithTheLogs) {
      // The digests up to there still count.
    }
    Flaw mismatch = replay.mismatch();
    if (mismatch != null) {
      add(mismatch);
    }
  }

  private long checkLogs() {
    LogChain chain = new LogChain(files.logs(), -1);
    long txns = 0;
    for (; chain.next(); txns++) {
      chain.passed().forEach(this::addEnding);
      long last = chain.before();
      boolean oneLost = chain.passedDamage() && chain.zxid() == last + 2;
      if (chain.breaksAfter(last, files) && !oneLost) {
        addBreak(last, chain.reader());
      }
    }
    chain.passed().forEach(this::addEnding);
    return txns;
  }

  private void addEnding(LogEnding end) {
    Kind harmless = end.kind() == LogEnding.Kind.EMPTY ? Kind.EMPTY_LOG : Kind.TORN_RECORD;
    Kind kind = end.isDamage() ? Kind.RECORD : harmless;
    add(new Flaw(end.isDamage(), kind, end.file().toString(), end.offset(), end.message()));
  }

  private void addBreak(long last, LogReader next) {
    boolean caughtUp = files.caughtUpBetween(last, next.zxid());
    Kind kind = next.zxid() > last ? Kind.GAP : Kind.ORDER;
    String message =
        next.outOfSequence(last)
            + (caughtUp ? ". A snapshot covers it, as when a member catches up" : "");
    add(new Flaw(!caughtUp, kind, next.file().toString(), next.offset(), message));
  }

  private OptionalLong checkRestore() {
    try {
      Restored restored = Restore.to(Point.latest(), files, false);
      for (String warning : restored.warnings()) {
        if (findings.stream().noneMatch(known -> isAbout(warning, known))) {
          add(new Flaw(false, Kind.RESTORE, "", -1, warning));
        }
      }
      return OptionalLong.of(restored.state().zxid());
    } catch (Unrestorable e) {
      // Logs without any snapshot are not damaged for that.
      boolean onlyLogs = files.snapshots().isEmpty() && e.lastGoodZxid < 0;
      add(new Flaw(!onlyLogs, Kind.RESTORE, "", -1, String.valueOf(e.getMessage())));
      return OptionalLong.empty();
    }
  }

  private static boolean isAbout(String warning, Flaw known) {
    return !known.file().isEmpty() && warning.startsWith(known.file() + ":");
  }

  private void add(Flaw finding) {
    long count = finding.damage() ? ++damage : ++warnings;
    if (count <= MAX_FINDINGS) {
      findings.add(finding);
    }
  }

  private List<Flaw> all() {
    long leftOut = Math.max(0, damage - MAX_FINDINGS) + Math.max(0, warnings - MAX_FINDINGS);
    if (leftOut > 0) {
      findings.add(new Flaw(false, Kind.RESTORE, "", -1, leftOut + " more findings are left out"));
    }
    return findings;
  }
}
