package dev.zkstore.internal.client;

import dev.zkstore.internal.text.Problems;
import java.util.concurrent.locks.LockSupport;

/** Spaces requests out to a rate. Time that goes unused is not saved up for a burst. */
final class Pacer {
  /** A thread cannot sleep for the microseconds between two requests, so it sleeps per batch. */
  private static final long BATCH_NANOS = 5_000_000;

  private final long nanosEach;
  private long nextFree = System.nanoTime();

  /** A rate of 0 is no limit. */
  Pacer(int perSecond) {
    nanosEach = perSecond == 0 ? 0 : (1_000_000_000L + perSecond - 1) / perSecond;
  }

  /** Returns when the client may send one more request. */
  void admit(Client client) {
    if (nanosEach == 0) {
      return;
    }
    long now = System.nanoTime();
    if (nextFree - now > BATCH_NANOS) {
      client.poll();
      for (; nextFree - now > 0; now = System.nanoTime()) {
        LockSupport.parkNanos(nextFree - now);
        if (Thread.currentThread().isInterrupted()) {
          throw Problems.of("Interrupted while reading from %s", client.server());
        }
      }
    }
    nextFree = (nextFree - now > 0 ? nextFree : now) + nanosEach;
  }
}
