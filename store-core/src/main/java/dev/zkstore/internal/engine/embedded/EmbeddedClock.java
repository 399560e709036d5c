package dev.zkstore.internal.engine.embedded;

import dev.zkstore.StoreClock;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.traffic.Gate;
import java.time.Duration;
import java.time.Instant;

/** Passes a test's calls to the server's clock. */
record EmbeddedClock(Gate gate, EmbeddedServer server) implements StoreClock {
  /** Above the longest TTL, and far from where milliseconds overflow. */
  private static final Duration LONGEST_JUMP = Duration.ofDays(36_525);

  @Override
  public Instant now() {
    return Instant.ofEpochMilli(gate.call(server::time));
  }

  @Override
  public void advance(Duration by) {
    if (by.isNegative() || by.compareTo(LONGEST_JUMP) > 0) {
      throw Problems.of(
          "Cannot advance the clock by %s: a jump goes forward, by at most 100 years", by);
    }
    gate.execute(() -> server.advance(by.toMillis()));
  }

  @Override
  public void pause() {
    gate.execute(() -> server.clock.setPaused(true));
  }

  @Override
  public void resume() {
    gate.execute(() -> server.clock.setPaused(false));
  }
}
