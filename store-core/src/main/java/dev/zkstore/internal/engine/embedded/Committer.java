package dev.zkstore.internal.engine.embedded;

import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.engine.Commits;
import dev.zkstore.internal.engine.DiskSettings;
import dev.zkstore.internal.service.TxnSink;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts txns in the files, and shows a tree to the test only once it is there. */
final class Committer implements TxnSink {
  final Commits commits;
  private final StoreFiles files;
  private final DiskSettings settings;
  private final boolean finalSnapshot;
  private State appended;
  private @Nullable State lastReboot;
  private int uncommitted;
  private long nextPurge;

  /** Set if the files failed under a test's own call. The next commit then stops the store. */
  private @Nullable RuntimeException broken;

  Committer(StoreFiles files, DiskSettings settings, boolean finalSnapshot) {
    this.files = files;
    this.settings = settings;
    this.finalSnapshot = finalSnapshot;
    this.appended = files.startingState();
    this.commits = new Commits(appended);
    this.nextPurge = settings.purgeIntervalMillis() == 0 ? Long.MAX_VALUE : 0;
  }

  @Override
  public void append(Txn txn, State after) {
    files.append(txn, after);
    appended = after;
    uncommitted++;
  }

  /** How many txns were appended since the last commit. */
  int uncommitted() {
    return uncommitted;
  }

  /** Makes the appended txns durable, and visible to the test. */
  void commit() {
    if (broken != null) {
      throw broken;
    } else if (uncommitted > 0) {
      files.commit();
      publish(appended);
    }
  }

  /** Reads the files again as after a crash, perhaps without the uncommitted txns. */
  State recover(boolean dropUncommitted) {
    return orStop(() -> files.recover(dropUncommitted));
  }

  /**
   * The state that ZooKeeper would have after a restart: the snapshot of its last boot, plus the
   * log. It has the same nodes, but can list children and ephemerals in another order.
   */
  State reboot() {
    State state = appended;
    // The first boot's snapshot is the seed, loaded already. A purge may have taken the log.
    if (lastReboot != null && settings.purgeIntervalMillis() == 0) {
      Edit edit = lastReboot.reloaded().edit();
      for (Txn txn : files.log(state.zxid())) {
        if (txn.zxid() > edit.zxid()) {
          edit.apply(txn);
        }
      }
      state = edit.state();
    }
    lastReboot = state;
    return publish(state);
  }

  void reset(State start) {
    lastReboot = null;
    orStop(() -> files.reset(start));
  }

  private State orStop(Supplier<State> change) {
    try {
      return publish(change.get());
    } catch (RuntimeException e) {
      broken = e;
      throw e;
    }
  }

  private State publish(State state) {
    appended = state;
    uncommitted = 0;
    commits.publish(state);
    return state;
  }

  /** Purges if it is time to, and returns when to call again, in monotonic milliseconds. */
  long purgeIfDue(long now) {
    if (now >= nextPurge) {
      nextPurge = now + settings.purgeIntervalMillis();
      files.autopurge();
    }
    return nextPurge;
  }

  Path snapshotDirectory() {
    return files.directory().resolve(FileNames.VERSION_2);
  }

  Path logDirectory() {
    Path separate = settings.options().dataLogDir();
    return separate == null ? snapshotDirectory() : separate.resolve(FileNames.VERSION_2);
  }

  /** Finishes the files. After a failure it writes no final snapshot. */
  void close(@Nullable ZkStoreException failure) {
    commits.end(failure == null ? "the store is closed" : String.valueOf(failure.getMessage()));
    files.close(commits.latest(), finalSnapshot && failure == null);
  }
}
