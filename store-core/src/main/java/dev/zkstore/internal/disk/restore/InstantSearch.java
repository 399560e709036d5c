package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.log.LogChain;
import dev.zkstore.internal.state.Walk;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Restores to an instant, by finding the first txn that is later. Times need not be in order. */
final class InstantSearch {
  private InstantSearch() {}

  static Restored restore(Instant instant, DataFiles files, boolean allowUnresolvedAcls) {
    LogChain chain = new LogChain(files.logs(), Long.MAX_VALUE);
    boolean found = chain.next();
    while (found && !isLater(chain.reader().time(), instant)) {
      found = chain.next();
    }
    long last = chain.before();
    if (found
        && last >= 0
        && chain.zxid() > last + 1
        && (chain.passedDamage() || chain.breaksAfter(last, files))) {
      throw Unrestorable.after(
          last,
          "There is no tree at %s, which may lie among txns that are lost. %s. Restore",
          instant,
          chain.passedDamage()
              ? chain.passed().get(0).message()
              : chain.reader().outOfSequence(last));
    }
    Point point =
        found ? Point.zxid(last >= 0 ? last : Math.max(0, chain.zxid() - 1)) : Point.latest();
    Restored restored = Restore.to(point, files, allowUnresolvedAcls);
    long zxid = restored.state().zxid();
    return zxid == last || zxid == 0 ? restored : undated(restored, instant, files);
  }

  /** No log gives the time of the state's last txn, so its nodes are the only evidence. */
  private static Restored undated(Restored restored, Instant instant, DataFiles files) {
    long zxid = restored.state().zxid();
    for (Walk walk = restored.state().walkAll(); walk.next(); ) {
      if (isLater(walk.node().mtime, instant)) {
        throw new Unrestorable(
            -1,
            "There is no tree at %s: the nearest in %s, at zxid %#x, has a write from %s. Choose a later point, or add an older snapshot and the logs since it",
            instant,
            files.snapshots(),
            zxid,
            Instant.ofEpochMilli(walk.node().mtime));
      }
    }
    List<String> warnings = new ArrayList<>(restored.warnings());
    warnings.add(
        "No log gives the time of zxid %#x. None of its nodes is later than %s, but a delete may be"
            .formatted(zxid, instant));
    return new Restored(restored.state(), warnings);
  }

  private static boolean isLater(long millis, Instant instant) {
    return Instant.ofEpochMilli(millis).isAfter(instant);
  }
}
