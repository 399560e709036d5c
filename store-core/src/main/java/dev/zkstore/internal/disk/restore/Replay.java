package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.internal.disk.log.LogChain;
import dev.zkstore.internal.disk.log.LogEnding;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.snapshot.Snapshot;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies to one snapshot the txns that follow it, and refuses to pass over any that is needed. */
public final class Replay {
  public static final long TO_THE_END = Long.MAX_VALUE;

  private final Snapshot base;
  private final DataFiles files;
  private final Edit edit;
  private final List<String> warnings = new ArrayList<>();
  private boolean compared;
  private boolean firstDigestDiffers;
  private long mismatches;
  private @Nullable Mismatch first;

  private record Mismatch(String file, long offset, long zxid) {}

  public Replay(Snapshot base, DataFiles files) {
    this(base, base.state().edit(), files);
  }

  /** The edit starts at the snapshot's state. */
  public Replay(Snapshot base, Edit edit, DataFiles files) {
    this.base = base;
    this.files = files;
    this.edit = edit;
  }

  /**
   * Replays up to a zxid or to the end of the logs.
   *
   * @return whether the logs go as far as the target
   * @throws Unrestorable at damage or a gap
   */
  public boolean runTo(long target) {
    compareSnapshotDigest();
    long start = base.start();
    LogChain chain = new LogChain(files.logsAfter(start), start);
    while (edit.zxid() < target) {
      boolean found = chain.next();
      if (!chain.passed().isEmpty()) {
        judge(chain.passed(), found ? chain.zxid() : -1);
      }
      if (!found) {
        return false;
      }
      LogReader reader = chain.reader();
      long zxid = reader.zxid();
      long last = edit.zxid();
      if (zxid != last + 1) {
        if ((last == start && zxid <= start) || reader.isRepeatedError(last)) {
          continue;
        } else if (!files.follows(last, zxid)) {
          String cure = zxid > last ? "Add the missing log" : "Remove the log that does not belong";
          throw Unrestorable.after(last, "%s. %s, or restore", reader.outOfSequence(last), cure);
        } else if (zxid > target) {
          break;
        }
      }
      apply(reader);
    }
    return true;
  }

  public State state() {
    return edit.state();
  }

  List<String> warnings() {
    return warnings;
  }

  /** Whether the very first digest that could be compared did not match. */
  boolean firstDigestDiffers() {
    return firstDigestDiffers;
  }

  /** All digest mismatches in one finding, since the first usually causes the rest. */
  @Nullable Flaw mismatch() {
    if (first == null) {
      return null;
    }
    String problem = ": the digest at zxid " + Texts.hex(first.zxid) + " does not match the tree";
    String more = mismatches > 1 ? ", nor do " + (mismatches - 1) + " later ones" : "";
    String advice = ". Sound files can have this, but check that they all come from one server";
    return new Flaw(
        false, Flaw.Kind.DIGEST, first.file, first.offset, first.file + problem + more + advice);
  }

  private void apply(LogReader reader) {
    edit.apply(reader.txn());
    compareSnapshotDigest();
    if (reader.zxid() >= base.end() && reader.hasComparableDigest()) {
      compare(reader.digest(), reader.file(), reader.offset());
    }
  }

  private void compareSnapshotDigest() {
    if (edit.zxid() == base.digestZxid()) {
      compare(base.digest(), base.name(), -1);
    }
  }

  private void compare(long digest, Object file, long offset) {
    if (digest != edit.digest() && mismatches++ == 0) {
      firstDigestDiffers = !compared;
      first = new Mismatch(file.toString(), offset, edit.zxid());
    }
    compared = true;
  }

  /** Decides on what lies before the next valid record, whose zxid is -1 if there is none. */
  private void judge(List<LogEnding> passed, long next) {
    long last = edit.zxid();
    for (LogEnding ending : passed) {
      long named = ending.file().zxid();
      if (ending.isDamage()) {
        if (!isCovered(ending, next)) {
          throw Unrestorable.after(last, "%s. Restore", ending.message());
        }
        warnings.add(ending.message() + ". No txn that is needed was lost there");
      } else if (next < 0 && named > last && !files.follows(last, named)) {
        throw Unrestorable.after(
            last,
            "%s: its name shows a gap, with %s missing. Add the missing log, or restore",
            ending.file(),
            Zxids.between(last, named));
      } else {
        warnings.add(ending.message());
      }
    }
  }

  /** Whether the damage can only have hit txns that the tree already has. */
  private boolean isCovered(LogEnding damage, long next) {
    long last = edit.zxid();
    if (next >= 0 && next - 1 <= last) {
      return true;
    }
    long before = Math.max(damage.lastZxid(), damage.file().zxid() - 1);
    return damage.kind() == LogEnding.Kind.BAD_LAST_RECORD
        && before < last
        && Zxids.epoch(before) == Zxids.epoch(last);
  }
}
