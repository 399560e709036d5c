package dev.zkstore.internal.explore.sweep;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The writes that clients send from now on. A trace keeps only its latest steps, so this follows
 * it.
 */
final class SentWrites {
  private static final int PERIOD_MILLIS = 50;

  private final ZkStore store;
  private final ScheduledExecutorService follower =
      Executors.newSingleThreadScheduledExecutor(job -> Threads.daemon("zkstore-sweep", job));
  private final List<WriteRequest> writes = new ArrayList<>();
  private long lastSeen;
  private long missed;

  // What fails in the background fails again in finish(), on the test's thread.
  @SuppressWarnings("FutureReturnValueIgnored")
  SentWrites(ZkStore store) {
    this.store = store;
    lastSeen = store.trace().lastNumber();
    follower.scheduleWithFixedDelay(this::catchUp, PERIOD_MILLIS, PERIOD_MILLIS, MILLISECONDS);
  }

  private synchronized void catchUp() {
    Trace news = store.trace().since(lastSeen);
    missed += news.lastNumber() - lastSeen - news.steps().size();
    lastSeen = news.lastNumber();
    writes.addAll(WriteRequest.in(news));
  }

  /** Stops following. */
  void close() {
    follower.shutdown();
  }

  synchronized List<WriteRequest> finish() {
    close();
    catchUp();
    return List.copyOf(writes);
  }

  /** How many steps left the trace unseen. */
  synchronized long missed() {
    return missed;
  }
}
