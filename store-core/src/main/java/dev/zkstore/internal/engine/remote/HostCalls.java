package dev.zkstore.internal.engine.remote;

import dev.zkstore.internal.traffic.Entrance;
import dev.zkstore.trace.Trace;
import java.util.List;

/** What the process that hosts a store answers, besides the store's own methods. */
public interface HostCalls extends Entrance {
  /** Ends a detached store, and returns once its files are finished. */
  void shutDown();

  /** Resets the store, and puts the fault rules that it was started with back in force. */
  void resetForTest();

  Trace hostsTrace();

  /** The zxids of the starting tree and of the latest. */
  List<Long> logRange();

  /**
   * The next txns of a range as the log encodes them, or none at its end. Each call says where it
   * wants to go on, so a client may abandon an iterator or change connections.
   */
  List<byte[]> logPage(long start, long after, long end);
}
