package dev.zkstore.internal.disk.store;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.log.LogWriter;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.restore.Replay;
import dev.zkstore.internal.disk.restore.Restore;
import dev.zkstore.internal.disk.snapshot.Snapshot;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Log;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of one store, used by one thread at a time; {@link #log} may be called from any.
 *
 * <p>The first failure to write is final: every later {@link #commit()} throws it, so nothing is
 * acknowledged that was not logged. A temporary store, whose files nobody can restore, holds its
 * last few records in memory until they are read or fill a block, and takes no snapshot unasked.
 */
public final class StoreFiles {
  private static final int TEMPORARY_BLOCK = 64 << 10;

  private final Disk disk;
  private final DiskOptions options;
  private final boolean temporary;
  private final LogWriter writer;
  private final RollPolicy policy;
  private final StoreSnapshots snapshots;
  private volatile WrittenLogs logs;
  private @Nullable StoreDirectory directory;
  private @Nullable ZkStoreException failure;
  private boolean failureThrown;
  private boolean closed;

  /** What a failed start must remove. */
  private List<Path> created = List.of();

  private long firstBuffered;
  private long lastAppended;
  private int committedBytes;

  StoreFiles(Disk disk, DiskOptions options, @Nullable StoreDirectory directory, State start) {
    this.disk = disk;
    this.options = options;
    this.directory = directory;
    this.temporary = directory == null;
    this.writer = new LogWriter(disk, options);
    this.policy = new RollPolicy(options);
    this.snapshots = new StoreSnapshots(disk, options);
    this.logs = new WrittenLogs(start);
    this.lastAppended = start.zxid();
  }

  /** Puts the first snapshot of a new directory in place. */
  void beginWith(StartingPoint start, Path snapshot) throws IOException {
    created = List.of(snapshot, FileNames.shared(snapshot));
    snapshots.begin(start, snapshot);
  }

  /** The state at the start or the last reset. */
  public State startingState() {
    return logs.start();
  }

  /** Adds a txn to the batch. A failure is held back for {@link #commit()}. */
  public synchronized void append(Txn txn, State after) {
    if (failure != null) {
      return;
    }
    if (writer.buffered() == 0) {
      firstBuffered = txn.zxid();
    }
    try {
      policy.count(writer.append(txn, after.digest()));
      lastAppended = txn.zxid();
      if (policy.snapshotDue()) {
        finishLog();
        policy.snapshotTaken();
        if (!temporary) {
          snapshots.start(after, folders().snapshotFile(after.zxid()));
        }
      } else if (policy.logFull()) {
        finishLog();
      } else if (writer.buffered() >= LogWriter.MAX_BUFFERED) {
        flush();
      }
    } catch (IOException e) {
      failure = failed(e);
    }
  }

  /**
   * Logs the batch. Its replies may leave once this returns.
   *
   * @throws ZkStoreException if this or any earlier write failed
   */
  public synchronized void commit() {
    requireWorking();
    try {
      snapshots.check();
      if (!temporary || writer.buffered() >= TEMPORARY_BLOCK) {
        flush();
        writer.commit();
      }
    } catch (IOException e) {
      throw stop(e);
    }
    committedBytes = writer.buffered();
    committed();
  }

  /** The committed txns since the start or the last reset, up to a zxid. */
  public Log log(long upToZxid) {
    if (!temporary) {
      return logs.view(upToZxid);
    }
    synchronized (this) {
      if (closed) {
        throw new ZkStoreException(
            "The store is closed, and its temporary log is gone. Read log() before close(), or give the store a dataDir");
      }
      try {
        if (failure == null) {
          flush();
        }
      } catch (IOException e) {
        throw stop(e);
      }
      return logs.view(upToZxid);
    }
  }

  /** Commits, and writes a snapshot of the latest state before it returns. */
  public synchronized Path snapshot(State state) {
    commit();
    try {
      snapshots.await();
      flush();
      return writeSnapshot(state);
    } catch (IOException e) {
      throw stop(e);
    }
  }

  /** Deletes old snapshots and logs. A temporary store keeps its whole log. */
  public synchronized void purge() {
    if (failure == null && !closed && !temporary && directory != null) {
      Purge.delete(disk, Purge.plan(directory.files(), options.snapRetainCount()));
    }
  }

  /** A purge that nobody waits for. If it fails, the store goes on, and so do later purges. */
  public void autopurge() {
    try {
      purge();
    } catch (ZkStoreException e) {
      Tell.warning("This purge did not finish, and the next will try again. " + e.getMessage());
    }
  }

  /** Moves the files so far aside, and begins anew from a state with a higher zxid. */
  public synchronized State reset(State state) {
    commit();
    try {
      snapshots.await();
      if (directory == null) {
        writer.dropBufferAfter(0);
      } else {
        finishLog();
        Path snapshot = directory.prepareNext(state.zxid());
        if (!temporary) {
          snapshots.begin(state, snapshot);
        }
        directory.turnOver(logs);
        snapshots.movedTo(directory.snapshotFile(state.zxid()));
      }
    } catch (IOException e) {
      throw stop(e);
    }
    beginAt(state);
    policy.snapshotTaken();
    return state;
  }

  /**
   * Restores from the files, as after a crash. Later txns go to a new log.
   *
   * @param dropUncommitted whether to lose the txns that are still buffered since the last commit
   */
  public synchronized State recover(boolean dropUncommitted) {
    requireWorking();
    try {
      snapshots.await();
      if (dropUncommitted) {
        writer.dropBufferAfter(committedBytes);
      }
      finishLog();
    } catch (IOException e) {
      throw stop(e);
    }
    State state;
    if (temporary || directory == null) {
      Replay replay = new Replay(Snapshot.exact("the seed", logs.start()), logs.files());
      replay.runTo(Replay.TO_THE_END);
      state = replay.state();
    } else {
      state = Restore.to(Point.latest(), directory.files(), true).state();
    }
    if (state.zxid() < logs.committed()) {
      throw stop(new IOException("its files end at zxid " + Texts.hex(state.zxid())));
    }
    lastAppended = state.zxid();
    logs.committed(lastAppended);
    return state;
  }

  /** The folder that holds {@code version-2}. A temporary store makes it now if need be. */
  public synchronized Path directory() {
    try {
      return folders().dataDir();
    } catch (IOException e) {
      throw stop(e);
    }
  }

  /**
   * Finishes the files, or deletes temporary ones, and frees the directory whatever happens.
   *
   * @throws ZkStoreException for a failure that no earlier call has thrown
   */
  public synchronized void close(State last, boolean finalSnapshot) {
    if (closed) {
      return;
    }
    try {
      snapshots.await();
      if (failure == null && !temporary) {
        finishLog();
        committed();
        if (finalSnapshot) {
          writeSnapshot(last);
        }
      }
    } catch (IOException e) {
      failure = failed(e);
    } finally {
      release();
    }
    if (failure != null && !failureThrown) {
      throw failure;
    }
  }

  /** Undoes a start that failed. A directory that was reopened keeps its data. */
  public synchronized void abort() {
    if (closed) {
      return;
    }
    try {
      if (!temporary && directory != null) {
        writer.close();
        directory.remove(logs.files().isEmpty() ? created : List.of());
      }
    } catch (IOException e) {
      Tell.warning("Cannot remove the files of a store that did not start: " + e);
    } finally {
      release();
    }
  }

  private void release() {
    closed = true;
    try {
      try {
        writer.close();
      } finally {
        if (directory != null && temporary) {
          disk.discard(directory.dataDir());
        } else if (directory != null) {
          directory.unlock();
        }
      }
    } catch (IOException e) {
      failure = failed(e);
    }
  }

  void beginAt(State state) {
    logs = new WrittenLogs(state);
    lastAppended = state.zxid();
    committedBytes = 0;
  }

  private void committed() {
    if (lastAppended > logs.start().zxid()) {
      snapshots.followed();
    }
    logs.committed(lastAppended);
  }

  private StoreDirectory folders() throws IOException {
    if (directory == null) {
      if (closed) {
        throw new IOException("the store is closed");
      }
      directory = StoreDirectory.temporary(disk, options);
    }
    return directory;
  }

  private void flush() throws IOException {
    if (writer.buffered() > 0 && !writer.isOpen()) {
      Path file = folders().logFolder().resolve(FileNames.log(firstBuffered));
      writer.begin(file);
      logs.add(file, firstBuffered);
    }
    writer.flush();
    committedBytes = 0;
  }

  private void finishLog() throws IOException {
    flush();
    writer.finish();
    policy.rolled();
  }

  private Path writeSnapshot(State state) throws IOException {
    Path file = folders().snapshotFile(state.zxid());
    snapshots.write(state, file);
    return file;
  }

  private void requireWorking() {
    if (failure != null) {
      failureThrown = true;
      throw failure;
    } else if (closed) {
      throw new ZkStoreException("The store is closed");
    }
  }

  private ZkStoreException stop(IOException cause) {
    failure = failed(cause);
    failureThrown = true;
    return failure;
  }

  /** The store's first failure, which is this one unless there was an earlier. */
  private ZkStoreException failed(IOException cause) {
    if (failure != null) {
      failure.addSuppressed(cause);
      return failure;
    }
    boolean tooLong = cause instanceof LogWriter.TxnTooLong;
    return Problems.of(
        "Cannot write to %s: %s. Every write up to zxid %s was logged and no later one acknowledged. %s, and start the store again",
        directory == null ? "the temporary folder" : directory.dataDir(),
        tooLong ? cause.getMessage() : cause,
        Texts.hex(logs.committed()),
        tooLong ? "Write less in one request" : "Free space or fix the folder",
        cause);
  }
}
