package dev.zkstore.internal.thread;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Makes threads, and waits. */
public final class Threads {
  private static final long FIRST_PAUSE_NANOS = 1_000_000;
  private static final long LONGEST_PAUSE_NANOS = 50_000_000;

  private Threads() {}

  /** A thread that does not keep the JVM alive. It is not started yet. */
  public static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  /** Waits for what happens in another process, and so has no event. False if the time ran out. */
  public static boolean poll(BooleanSupplier done, Duration timeout, String what) {
    long start = System.nanoTime();
    long pause = FIRST_PAUSE_NANOS;
    while (!done.getAsBoolean()) {
      if (Thread.currentThread().isInterrupted()) {
        throw Problems.of("Interrupted while waiting for %s", what);
      } else if (System.nanoTime() - start >= TimeUnit.NANOSECONDS.convert(timeout)) {
        return false;
      }
      LockSupport.parkNanos(pause);
      pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
    }
    return true;
  }

  /** Waits on a monitor that the caller holds. False if the time ran out first. */
  public static boolean await(Object monitor, BooleanSupplier done, Duration timeout, String what) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - start);
      if (left <= 0) {
        return false;
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(monitor, left);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ZkStoreException("Interrupted while waiting for " + what, e);
      }
    }
    return true;
  }

  /** Waits for a thread to end, even in a test that was interrupted, and keeps the interrupt. */
  public static void awaitEnd(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
