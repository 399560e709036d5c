package dev.zkstore.internal.thread;

/** Waits for threads. */
public final class Threads {
  private Threads() {}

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
