package dev.zkstore.internal.engine;

import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.thread.Threads;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Hands the latest committed tree from an engine's thread to a test's, and lets the test wait. */
public final class Commits {
  private volatile State latest;
  private volatile int waiters;
  private @Nullable String endReason;

  public Commits(State start) {
    latest = start;
  }

  public State latest() {
    return latest;
  }

  public void publish(State state) {
    latest = state;
    if (waiters > 0) {
      synchronized (this) {
        notifyAll();
      }
    }
  }

  /** No more commits will come, so a wait fails at once, with this reason. */
  public synchronized void end(String reason) {
    endReason = reason;
    notifyAll();
  }

  /** False if the time ran out first. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock; volatile for publish().
  public synchronized boolean await(long zxid, Duration timeout) {
    waiters++;
    try {
      return Threads.await(this, () -> hasReached(zxid), timeout, "a commit");
    } finally {
      waiters--;
    }
  }

  private boolean hasReached(long zxid) {
    if (latest.zxid() < zxid && endReason != null) {
      throw Problems.of("Nothing more will be committed: %s", endReason);
    }
    return latest.zxid() >= zxid;
  }
}
