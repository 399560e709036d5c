package dev.zkstore.internal.engine.apache;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.engine.Commits;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.model.Log;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The committed history. One thread reads it from the members' logs and writes it to the store's
 * own files, which are thus the same as the embedded engine's whatever befalls any one member. Safe
 * on any thread.
 */
final class Committed {
  /** For txns that no client is told of, such as an expiry. */
  private static final long POLL_MILLIS = 50;

  private final StoreFiles files;
  private final List<Path> memberData;
  private final Commits commits;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          job -> Threads.daemon("zkstore-log-follower", job));

  private volatile @Nullable ZkStoreException failure;

  /** Set by a reconfig that ends the history. The servers go on, so it is no failure. */
  private volatile @Nullable String refusal;

  private Majority majority;
  private State state;

  Committed(StoreFiles files, List<Path> memberData) {
    this.files = files;
    this.memberData = memberData;
    state = files.startingState();
    commits = new Commits(state);
    majority = new Majority(memberData, state.zxid());
  }

  /** Begins the background work. A failed check ends all waits; a purge interval of 0 is none. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void follow(Runnable healthCheck, long purgeMillis) {
    if (purgeMillis > 0) {
      thread.scheduleWithFixedDelay(files::autopurge, 0, purgeMillis, TimeUnit.MILLISECONDS);
    }
    thread.scheduleWithFixedDelay(
        () -> {
          catchUp();
          try {
            healthCheck.run();
          } catch (ZkStoreException e) {
            commits.end(String.valueOf(e.getMessage()));
          }
        },
        POLL_MILLIS,
        POLL_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  State startingState() {
    return files.startingState();
  }

  /** Reads the logs first. A write is in a majority of them before it is acknowledged. */
  State latest() {
    State last = lastKnown();
    checkFollowed();
    return last;
  }

  /** Like {@link #latest}, but stays at a reconfig that ended the history. */
  private State lastKnown() {
    return thread.isShutdown() ? commits.latest() : call(this::current);
  }

  /** Does not read the logs, but is never behind a reply that has passed. */
  long lastZxidRead() {
    return commits.latest().zxid();
  }

  private void checkFollowed() {
    String why = refusal;
    if (why != null) {
      throw new UnsupportedFeatureException(why);
    }
  }

  /**
   * Returns once the store's own files hold what a reply with this zxid could tell a client. A
   * leader's first zxid, with counter 0, names no txn.
   */
  void cover(long zxid) {
    if (zxid > commits.latest().zxid() && (int) zxid != 0) {
      lastKnown();
    }
  }

  boolean await(long zxid, Duration timeout) {
    try {
      return latest().zxid() >= zxid || commits.await(zxid, timeout);
    } catch (ZkStoreException e) {
      checkFollowed();
      throw e;
    }
  }

  Log log() {
    return files.log(latest().zxid());
  }

  Path snapshot() {
    latest();
    return call(() -> files.snapshot(current()));
  }

  /**
   * Begins a new history, while no member runs.
   *
   * @param rewrite is given the last state; it rewrites the members' files, and returns their state
   */
  void reset(UnaryOperator<State> rewrite) {
    call(
        () -> {
          State last = current();
          checkFollowed();
          State fresh = rewrite.apply(last);
          files.reset(fresh);
          majority = new Majority(memberData, fresh.zxid());

          state = fresh;
          commits.publish(fresh);
          return fresh;
        });
  }

  private State current() {
    catchUp();
    ZkStoreException cause = failure;
    if (cause != null) {
      throw new ZkStoreException(String.valueOf(cause.getMessage()), cause);
    }
    return state;
  }

  private void catchUp() {
    if (failure != null || refusal != null) {
      return;
    }
    try {
      long before = state.zxid();
      majority.advance(this::append);
      if (state.zxid() != before) {
        files.commit();
        commits.publish(state);
      }
      String why = refusal;
      if (why != null) {
        Tell.warning(why + ". The store's own files end there");
        commits.end(why);
      }
    } catch (RuntimeException e) {
      String message = "Cannot follow the members' logs: " + e.getMessage();
      failure = new ZkStoreException(message, e);
      commits.end(message);
    }
  }

  private void append(Txn txn) {
    if (refusal == null) {
      state = state.apply(txn);
      files.append(txn, state);
      refusal = Membership.refusal(txn, memberData.size());
    }
  }

  /** Takes in the last txns, once no member runs, and finishes the files. */
  void close(boolean finalSnapshot) {
    call(
        () -> {
          thread.shutdown();
          try {
            return current();
          } finally {
            commits.end("the store is closed");
            files.close(state, finalSnapshot && failure == null);
          }
        });
  }

  /** Stops following after a failed start, and leaves the files as they are. */
  void abandon() {
    call(thread::shutdownNow);
  }

  /** Files are used on one thread alone, so that no test's interrupt can close them. */
  private <T> T call(Supplier<T> job) {
    try {
      return CompletableFuture.supplyAsync(job, thread).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } catch (RejectedExecutionException e) {
      throw new ZkStoreException("The store is closed", e);
    }
  }
}
