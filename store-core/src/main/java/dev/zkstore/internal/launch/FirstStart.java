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
  /** What a first client's first write needs: on each line a package, and classes of it. */
  private static final String CLASSES =
      """
      internal.traffic Gate Recorder Connection Connection$Closer Inbound Outbound Transport
      internal.traffic Frame Frame$Kind Policy$Verdict
      internal.trace TraceRing TraceStep Subjects
      internal.engine.embedded ServedConnection
      internal.wire FrameReader FrameWriter Handshake Requests Replies OpCode AclEntry
      internal.wire Request$Create Request$Read Request$Multi Request$WatchOp Request$Bare
      internal.service Identity LiveSession
      internal.state Values Owners Quotas
      internal.disk TxnCodec
      internal.jute JuteIn
      model Txn Data NodeMode Op$Create Op$SetData Op$Delete Op$CreateSession Op$CloseSession
      """;

  /** It starts when this is first read, and each start waits for its end. */
  static final Thread THREAD = Threads.daemon("zkstore-first-start", new FirstStart());

  static {
    THREAD.setContextClassLoader(null); // Or this field would hold the first caller's loader.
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
    for (String line : CLASSES.split("\n", -1)) {
      String[] words = line.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        Class.forName("dev.zkstore." + words[0] + "." + words[i]);
      }
    }
  }
}
