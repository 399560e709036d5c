package dev.zkstore.junit;

import dev.zkstore.fault.Fault;
import java.util.Optional;

/**
 * One run of a {@link ZkFaultSweep}, which the test and its lifecycle methods can take as a
 * parameter. Users do not implement this interface.
 */
public interface SweepRun {
  /** The rule of this run. Empty in the clean run. */
  Optional<Fault> fault();

  /**
   * Sweeps the writes from here on.
   *
   * @throws IllegalStateException unless the sweep has {@code from = From.BEGIN} and has not begun
   */
  void begin();

  /** Leaves the writes from here on out of the sweep. */
  void end();
}
