package dev.zkstore.it.faults;

import java.io.IOException;
import java.time.Duration;

/** What can go wrong between one client and its server. A path selects the write to it. */
interface Network extends AutoCloseable {
  /** Where the client that suffers connects. */
  String address();

  /** Where a client that is spared connects. */
  String directAddress();

  void loseRequest(String path);

  void loseReply(String path);

  void delay(String path, Duration by);

  /** Returns what releases the reply. */
  Runnable hold(String path);

  void disconnect(long session);

  /** Returns what heals it. */
  Runnable partition(long session);

  @Override
  void close() throws IOException;
}
