package dev.zkstore;

import java.time.Duration;
import java.time.Instant;

/**
 * The server's time, which stamps txns and decides when sessions expire and when containers and TTL
 * nodes go. Clients keep their own time. Users do not implement this interface.
 */
public interface StoreClock {
  /** The time that a txn would get now. */
  Instant now();

  /**
   * Jumps forward, and returns once all that fell due on the way has happened, in order. A session
   * whose client is connected and not cut off survives, as it would have by pinging.
   */
  void advance(Duration by);

  /** Stops the time, so that nothing expires while a debugger waits at a breakpoint. */
  void pause();

  /** Lets the time run on from where it stands. */
  void resume();
}
