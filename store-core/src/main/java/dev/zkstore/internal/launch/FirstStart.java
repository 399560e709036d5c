package dev.zkstore.internal.launch;

import dev.zkstore.internal.thread.Threads;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/**
 * A JVM's first start is nearly all class loading. A second thread loads what is needed last, while
 * the caller reads settings and seeds. That saves a seventh. It binds no port and plays no request.
 */
final class FirstStart implements Runnable {
  /** The larger of those that a first client's first write needs. */
  private static final String CLASSES =
      """
      traffic.Gate traffic.Recorder trace.TraceRing traffic.Connection traffic.Inbound \
      traffic.Outbound traffic.Frame traffic.Transport engine.embedded.ServedConnection \
      wire.FrameReader wire.FrameWriter wire.Handshake wire.Requests wire.Replies jute.JuteIn \
      trace.Subjects trace.TraceStep disk.TxnCodec state.Values state.Owners state.Quotas\
      """;

  /** It starts when this is first read, and each start waits for its end. */
  static final Thread THREAD = Threads.daemon("zkstore-first-start", new FirstStart());

  static {
    THREAD.start();
  }

  @Override
  public void run() {
    try {
      load();
    } catch (IOException | ClassNotFoundException | LinkageError | SecurityException e) {
      // The start meets whatever is wrong itself, and says so.
    }
  }

  static void load() throws IOException, ClassNotFoundException {
    Selector.open().close();
    ServerSocketChannel.open().close();
    try (SocketChannel socket = SocketChannel.open()) {
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }
    for (String name : CLASSES.split(" ", -1)) {
      Class.forName("dev.zkstore.internal." + name);
    }
  }
}
