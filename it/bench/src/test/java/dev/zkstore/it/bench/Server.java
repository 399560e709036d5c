package dev.zkstore.it.bench;

import java.nio.file.Path;

/** A server under measurement. One instance is started and stopped many times. */
interface Server {
  /** Work that the next start needs but that is not timed. {@code seed} may be null. */
  default void prepare(Path seed, Path scratch) throws Exception {}

  /** Returns the port. */
  int start() throws Exception;

  void stop() throws Exception;
}
