package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.internal.disk.log.LogChain;
import dev.zkstore.internal.disk.snapshot.Snapshot;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds where a snapshot without a zxid in its trailer ends. Stats show late creates and updates,
 * but a delete, a setACL or a session record may show only in that replay finds it already done.
 */
final class FuzzyRange {
  private FuzzyRange() {}

  /** The last txn whose effect the snapshot shows. */
  static long end(Snapshot snapshot, DataFiles files) {
    if (snapshot.endStated()) {
      return snapshot.end();
    }
    Edit edit = snapshot.state().edit();
    // ZooKeeper can log a session's end twice.
    Set<Long> closed = new HashSet<>();
    long start = snapshot.start();
    // A server writes one snapshot at a time.
    long bound = Long.MAX_VALUE;
    for (DataFile other : files.snapshots()) {
      bound = other.zxid() > start ? Math.min(bound, other.zxid()) : bound;
    }
    long end = snapshot.end();
    long last = start;
    LogChain chain = new LogChain(files.logsAfter(start - 1), -1);
    while (last < bound && chain.next()) {
      Txn txn = chain.reader().txn();
      if (txn.zxid() > last) {
        if (!Zxids.follows(last, txn.zxid())) {
          break;
        }
        last = txn.zxid();
        for (Op op : txn.failed() ? List.<Op>of() : txn.ops()) {
          end = isDone(op, txn.session(), edit, closed) ? Math.max(end, last) : end;
          edit.apply(op, last, txn.time(), txn.session());
        }
      }
      if (txn.op() instanceof Op.CloseSession) {
        closed.add(txn.session());
      }
    }
    return end;
  }

  private static boolean isDone(Op op, long session, Edit edit, Set<Long> closed) {
    if (op instanceof Op.Delete delete) {
      return edit.node(delete.path()) == null;
    } else if (op instanceof Op.SetAcl set) {
      Znode node = edit.node(set.path());
      return node != null && node.aversion >= set.aversion();
    } else if (op instanceof Op.CreateSession) {
      return edit.state().index().hasSession(session);
    } else if (op instanceof Op.CloseSession close && !closed.contains(session)) {
      return !edit.state().index().hasSession(session)
          || close.ephemerals().stream().anyMatch(path -> edit.node(path) == null);
    }
    return false;
  }
}
