package dev.zkstore.it.support;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** Polls for what has no event to wait on. */
public final class Await {
  /** Long enough for a loaded machine; only a failing test waits it out. */
  public static final Duration DEADLINE = Duration.ofSeconds(90);

  private static final long LONGEST_PAUSE_NANOS = 50_000_000;

  private Await() {}

  /** Returns once the condition holds. An exception counts as "not yet"; an error ends the wait. */
  public static void until(String what, Callable<Boolean> condition) {
    until(what, DEADLINE, condition);
  }

  public static void until(String what, Duration limit, Callable<Boolean> condition) {
    value(what, limit, condition, Boolean::booleanValue);
  }

  /** Returns the first value of the probe that is wanted. */
  public static <T> T value(String what, Callable<T> probe, Predicate<T> wanted) {
    return value(what, DEADLINE, probe, wanted);
  }

  private static <T> T value(String what, Duration limit, Callable<T> probe, Predicate<T> wanted) {
    long start = System.nanoTime();
    for (long pause = 500_000; ; pause = Math.min(pause * 2, LONGEST_PAUSE_NANOS)) {
      Object last;
      try {
        T value = probe.call();
        if (wanted.test(value)) {
          return value;
        }
        last = value;
      } catch (Exception e) {
        last = e;
      }
      if (System.nanoTime() - start > limit.toNanos() || Thread.currentThread().isInterrupted()) {
        throw new AssertionError(
            "Gave up waiting for " + what + "; last saw " + last,
            last instanceof Exception e ? e : null);
      }
      LockSupport.parkNanos(pause);
    }
  }
}
