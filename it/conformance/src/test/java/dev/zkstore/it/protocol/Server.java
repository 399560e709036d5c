package dev.zkstore.it.protocol;

import java.nio.file.Path;

/** A running server of either kind, which began empty. */
interface Server extends AutoCloseable {
  int port();

  int securePort();

  /** The folder that holds {@code version-2}. */
  Path dataDir();

  void stop();

  /** Serves again on the same port and files, stopping first if need be. */
  void restart();

  @Override
  void close();
}
