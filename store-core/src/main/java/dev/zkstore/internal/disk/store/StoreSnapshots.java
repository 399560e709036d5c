package dev.zkstore.internal.disk.store;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.thread.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a store's snapshots, one of them perhaps off its loop. {@link StoreFiles} guards it.
 *
 * <p>The starting snapshot may be a hard link that many directories share. As it boots, ZooKeeper
 * rewrites the snapshot of the last zxid in place. So until a txn follows it, a shared snapshot has
 * a name that ZooKeeper reads but never writes: a zero stands before its zxid.
 */
final class StoreSnapshots {
  private final Disk disk;
  private final DiskOptions options;
  private @Nullable Thread background;
  private volatile @Nullable IOException failure;
  private @Nullable StartingPoint seed;

  /** The starting snapshot's ordinary name, while it has the other. */
  private @Nullable Path unfollowed;

  StoreSnapshots(Disk disk, DiskOptions options) {
    this.disk = disk;
    this.options = options;
  }

  /** Puts the first starting snapshot in place. */
  void begin(StartingPoint start, Path file) throws IOException {
    seed = start;
    begin(start.state(), file);
  }

  /**
   * Puts a starting snapshot in place. After a reset only the zxid differs from the seed's, and
   * every reader takes that from the name.
   */
  void begin(State state, Path file) throws IOException {
    if (seed == null
        || !seed.state().equals(state)
        || !seed.state().index().sessions().equals(state.index().sessions())) {
      seed = new StartingPoint(state);
    }
    unfollowed = null;
    if (seed.isSmall()) {
      Snapshots.write(disk, options, state, file);
    } else {
      seed.share(disk, options, FileNames.shared(file));
      unfollowed = file;
    }
  }

  /** The starting snapshot's folder was renamed, and this is now its ordinary name. */
  void movedTo(Path file) {
    if (seed != null && unfollowed != null) {
      seed.moved(FileNames.shared(unfollowed), FileNames.shared(file));
      unfollowed = file;
    }
  }

  /** A txn after the starting snapshot is in the log. */
  void followed() {
    Path file = unfollowed;
    unfollowed = null;
    try {
      if (seed != null && file != null) {
        seed.rename(disk, FileNames.shared(file), file);
      }
    } catch (IOException eitherNameServes) {
      // Windows refuses while a reader has the file open.
    }
  }

  /** Writes a snapshot that is this directory's alone, unless it is there. */
  void write(State state, Path file) throws IOException {
    if (!Files.exists(file)) {
      Snapshots.write(disk, options, state, file);
    }
    if (file.equals(unfollowed)) {
      unfollowed = null;
      disk.discard(FileNames.shared(file));
    }
  }

  /** Begins a snapshot on another thread. A repeatable store waits for the last; others skip. */
  void start(State state, Path file) throws IOException {
    if (background != null && background.isAlive() && options.randomSeed() == null) {
      Tell.warning("Too busy to snap, skipping");
      return;
    }
    await();
    background = Threads.daemon("zkstore-snapshot", () -> writeInBackground(state, file));
    background.start();
  }

  private void writeInBackground(State state, Path file) {
    try {
      Snapshots.write(disk, options, state, file);
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
      failure = e instanceof IOException io ? io : new IOException(e);
    }
  }

  /** Throws the failure of a snapshot that has ended, without waiting for one that has not. */
  void check() throws IOException {
    if (background != null && !background.isAlive()) {
      await();
    }
  }

  /** Waits for the end, through any interrupt, and throws what the writing threw. */
  void await() throws IOException {
    if (background != null) {
      Threads.awaitEnd(background);
      background = null;
    }
    IOException thrown = failure;
    failure = null;
    if (thrown != null) {
      throw thrown;
    }
  }
}
