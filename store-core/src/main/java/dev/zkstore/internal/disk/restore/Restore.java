package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.internal.disk.log.LogChain;
import dev.zkstore.internal.disk.snapshot.DamagedSnapshot;
import dev.zkstore.internal.disk.snapshot.Snapshot;
import dev.zkstore.internal.disk.snapshot.SnapshotReader;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns files into the right state, or a refusal. It chooses the snapshot to start from, newest
 * first, and checks that what {@link Replay} made of it is all that the files are known to hold.
 */
public final class Restore {
  private final DataFiles files;
  private final boolean allowUnresolvedAcls;
  private final long target;
  private final List<String> damaged = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Why snapshots that are sound could not serve the target. */
  private final List<String> unusable = new ArrayList<>();

  /** The newest zxid that a snapshot which was passed over shows to have existed. */
  private long mustReach = -1;

  private Restore(DataFiles files, boolean allowUnresolvedAcls, long target) {
    this.files = files;
    this.allowUnresolvedAcls = allowUnresolvedAcls;
    this.target = target;
  }

  /**
   * Restores up to a point. If allowed, a node whose ACL is unknown gets an empty list.
   *
   * @throws ZkStoreException if the files do not give that state
   */
  public static Restored to(Point point, DataFiles files, boolean allowUnresolvedAcls) {
    if (point instanceof Point.AtInstant instant) {
      return InstantSearch.restore(instant.value(), files, allowUnresolvedAcls);
    }
    long target = point instanceof Point.AtZxid zxid ? zxid.value() : Replay.TO_THE_END;
    return new Restore(files, allowUnresolvedAcls, target)
        .fromSnapshotsBelow(files.snapshots().size());
  }

  /** The oldest state that the files give and that their logs go on from. */
  public static Restored earliest(DataFiles files) {
    if (logsBeginAtOne(files)) {
      return to(Point.zxid(0), files, false);
    }
    return files.logs().isEmpty()
        ? to(Point.latest(), files, false)
        : oldestReaching(files.logs().get(0).zxid(), files);
  }

  /** Like {@link #earliest}, but after the last gap that a catch-up from a leader has left. */
  public static Restored earliestUnbroken(DataFiles files) {
    LogChain chain = new LogChain(files.logs(), Long.MAX_VALUE);
    long resumed = -1;
    while (chain.next()) {
      if (chain.breaksAfter(chain.before(), files)
          && files.caughtUpBetween(chain.before(), chain.zxid())) {
        resumed = chain.zxid();
      }
    }
    return resumed < 0 ? earliest(files) : oldestReaching(resumed, files);
  }

  /** The oldest state from which no txn is missing, if the logs are whole from this one on. */
  private static Restored oldestReaching(long firstLogged, DataFiles files) {
    for (DataFile file : files.snapshots()) {
      if (file.zxid() < 0
          || firstLogged <= file.zxid()
          || files.follows(file.zxid(), firstLogged)) {
        try {
          long end = FuzzyRange.end(load(file, files), files);
          return to(Point.zxid(end), files, false);
        } catch (DamagedSnapshot | Unrestorable aNewerOneMayServe) {
          // If none does, the last attempt says why.
        }
      }
    }
    return to(Point.latest(), files, false);
  }

  /**
   * Whether a snapshot gives a tree with no help from older files, whatever the later logs lack.
   */
  public static boolean canStartFrom(DataFile file, DataFiles files) {
    try {
      Snapshot snapshot = load(file, files);
      Replay replay = new Replay(snapshot, snapshot.state().consume(), files);
      replay.runTo(snapshot.end());
      return replay.state().zxid() >= snapshot.end() && !snapshot.lacksAcls();
    } catch (DamagedSnapshot | Unrestorable e) {
      return false;
    }
  }

  static boolean logsBeginAtOne(DataFiles files) {
    return !files.logs().isEmpty() && files.logs().get(0).zxid() == 1;
  }

  /** Reads a snapshot. If its name does not say where it began, replay must begin early. */
  static Snapshot load(DataFile file, DataFiles files) throws DamagedSnapshot {
    Snapshot snapshot = SnapshotReader.read(file);
    boolean whole =
        snapshot.digestZxid() == snapshot.end() && snapshot.digest() == snapshot.state().digest();
    if (file.zxid() != DataFile.UNKNOWN || whole || files.logs().isEmpty()) {
      return snapshot;
    }
    return snapshot.startingAt(
        Math.min(snapshot.end(), Math.max(0, files.logs().get(0).zxid() - 1)));
  }

  private Restored fromSnapshotsBelow(int count) {
    for (int i = count - 1; i >= 0; i--) {
      Snapshot snapshot = usable(files.snapshots().get(i));
      if (snapshot != null) {
        Replay replay = replay(snapshot, snapshot.state().consume());
        return replay.state().zxid() < snapshot.end()
            ? unfinished(i, snapshot, replay)
            : finish(snapshot, replay, replay.state());
      }
    }
    return fromNothing();
  }

  private @Nullable Snapshot usable(DataFile file) {
    if (file.zxid() > target) {
      return null;
    }
    try {
      Snapshot snapshot = load(file, files);
      long end = target == Replay.TO_THE_END ? 0 : FuzzyRange.end(snapshot, files);
      if (end <= target) {
        return snapshot;
      }
      unusable.add(file + " already shows txns up to " + Texts.hex(end));
    } catch (DamagedSnapshot e) {
      damaged.add(e.description);
      mustReach = Math.max(mustReach, file.zxid());
    }
    return null;
  }

  private Replay replay(Snapshot snapshot, Edit edit) {
    Replay replay = new Replay(snapshot, edit, files);
    boolean reached;
    try {
      reached = replay.runTo(target);
    } catch (Unrestorable e) {
      throw damaged.isEmpty()
          ? e
          : new Unrestorable(
              e.lastGoodZxid, "%s. %s", String.join(". ", damaged), String.valueOf(e.getMessage()));
    }
    long last = replay.state().zxid();
    // An epoch's zxid 0 names a snapshot, but is no txn.
    if (!reached && last < mustReach && Zxids.counter(mustReach) > 0) {
      throw Unrestorable.after(
          last,
          "%s. The other files end at zxid %#x and lack %s. Add the missing files, or restore",
          String.join(". ", damaged),
          last,
          Zxids.range(last + 1, mustReach));
    } else if (!reached && target != Replay.TO_THE_END) {
      throw new Unrestorable(
          last,
          "There is no tree at zxid %#x: from %s the logs go only as far as %#x. Choose a point up to that, or add the later logs",
          target,
          snapshot.name(),
          last);
    }
    return replay;
  }

  /** The logs end inside a snapshot's fuzzy range, so its tree is one that never existed. */
  private Restored unfinished(int index, Snapshot snapshot, Replay replay) {
    long last = replay.state().zxid();
    String problem =
        "%s is fuzzy: it shows part of %s, which no log holds"
            .formatted(snapshot.name(), Zxids.range(last + 1, snapshot.end()));
    if (last > snapshot.start()) {
      notes.add(problem + ". It was passed over, and the tree is that at " + Texts.hex(last));
      mustReach = Math.max(mustReach, last);
      try {
        return fromSnapshotsBelow(index);
      } catch (Unrestorable e) {
        throw new Unrestorable(
            -1,
            "%s, and no older snapshot makes up for that. Add the later logs, or open the snapshot file alone to take it as it is",
            problem);
      }
    }
    notes.add(problem + ". Add the logs for an exact tree");
    return finish(snapshot, replay, replay.state().withZxid(snapshot.end()));
  }

  private Restored fromNothing() {
    if (!logsBeginAtOne(files)) {
      throw new Unrestorable(-1, "%s", nothingToStartFrom());
    }
    Snapshot empty = Snapshot.exact("the empty tree", State.EMPTY);
    Replay replay = replay(empty, State.EMPTY.edit());
    if (replay.firstDigestDiffers()) {
      damaged.add(
          files.logs().get(0)
              + ": its first digest shows that it did not begin on an empty tree, and there is no"
              + " usable snapshot. Add the snapshot that it began on");
      throw new Unrestorable(-1, "%s", String.join(". ", damaged));
    }
    return finish(empty, replay, replay.state());
  }

  private String nothingToStartFrom() {
    List<String> reasons = new ArrayList<>(damaged);
    reasons.addAll(unusable);
    if (reasons.isEmpty() && !files.snapshots().isEmpty()) {
      reasons.add("The oldest snapshot is " + files.snapshots().get(0));
    }
    reasons.add(
        files.logs().isEmpty()
            ? "There is no log"
            : "The first log, " + files.logs().get(0) + ", does not begin at zxid 0x1");
    boolean point = target != Replay.TO_THE_END;
    return (point ? "There is no tree at zxid " + Texts.hex(target) : "There is no usable snapshot")
        + ". "
        + String.join(". ", reasons)
        + (point ? ". Choose a later point, or add" : ". Add")
        + " an older snapshot and the logs since it"
        + (files.logs().isEmpty() ? "" : "; zkstore log shows the txns without one");
  }

  private Restored finish(Snapshot snapshot, Replay replay, State state) {
    if (snapshot.lacksAcls() && !allowUnresolvedAcls) {
      requireAcls(snapshot, state);
    }
    List<String> warnings = new ArrayList<>();
    for (String description : damaged) {
      warnings.add(description + ". It was passed over: older files make up for it");
    }
    warnings.addAll(notes);
    warnings.addAll(replay.warnings());
    Flaw mismatch = replay.mismatch();
    boolean alone = files.logs().isEmpty();
    if (mismatch != null) {
      warnings.add(
          alone
              ? snapshot.name()
                  + " is probably fuzzy: its digest does not match its tree. Add the logs for an"
                  + " exact tree"
              : mismatch.message());
    }
    boolean raise = alone && target == Replay.TO_THE_END && snapshot.configZxid() > state.zxid();
    return new Restored(raise ? state.withZxid(snapshot.configZxid()) : state, warnings);
  }

  private static void requireAcls(Snapshot snapshot, State state) {
    for (Walk walk = state.walkAll(); walk.next(); ) {
      if (walk.node().acl.isEmpty()) {
        throw new Unrestorable(
            -1,
            "%s: the node %s names an ACL that is neither in the snapshot nor in the logs up to zxid %#x. Add the logs that follow the snapshot, or use it as a seed with its ACLs opened",
            snapshot.name(),
            Texts.quote(walk.path()),
            state.zxid());
      }
    }
  }
}
