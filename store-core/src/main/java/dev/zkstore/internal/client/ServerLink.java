package dev.zkstore.internal.client;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.wire.FrameReader;
import dev.zkstore.internal.wire.FrameWriter;
import dev.zkstore.internal.wire.Handshake;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Requests;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.function.Consumer;

/** Frames over one socket. It reads while it writes, so that neither side's buffers can jam it. */
public final class ServerLink implements Closeable {
  private static final int MAX_SHORT_REPLY = 1024;

  private final SocketChannel channel;
  private final Selector selector;
  private final Duration timeout;
  private final FrameWriter requests = new FrameWriter();
  private final FrameReader replies = new FrameReader();
  private long pingNanos = Long.MAX_VALUE;
  private long lastWrite;

  private ServerLink(SocketChannel channel, Selector selector, Duration timeout) {
    this.channel = channel;
    this.selector = selector;
    this.timeout = timeout;
  }

  /** The timeout bounds the connect, and each later silence. */
  public static ServerLink connect(InetSocketAddress address, Duration timeout) throws IOException {
    SocketChannel channel = SocketChannel.open();
    try {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      channel.socket().connect(address, Math.toIntExact(timeout.toMillis()));
      channel.configureBlocking(false);
      return new ServerLink(channel, Selector.open(), timeout);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /**
   * Takes over a session, or opens one for 0. From then on it pings while it waits to read, since
   * replies that come slowly are no sign of life to the server.
   *
   * @return the agreed timeout in milliseconds, or 0 or less if there is no session
   */
  public int greet(long session, int timeoutMillis) throws IOException {
    new Handshake(0, timeoutMillis, session, Handshake.passwordOf(session), true, false)
        .write(requests.out());
    JuteIn reply = read(MAX_SHORT_REPLY);
    reply.readInt();
    int agreed = reply.readInt();
    pingNanos = agreed * 1_000_000L / 3;
    return agreed;
  }

  /** Queues a request. It leaves when {@link #read} has to wait, or on a poll. */
  void send(int xid, int opcode, Consumer<JuteOut> body) {
    JuteOut out = requests.out();
    int frame = out.beginFrame();
    body.accept(out.writeInt(xid).writeInt(opcode));
    out.endFrame(frame);
  }

  /** Runs a request while no other is in flight, and returns its error code. */
  public int call(int xid, int opcode, Consumer<JuteOut> body) throws IOException {
    send(xid, opcode, body);
    JuteIn reply;
    do {
      reply = read(MAX_SHORT_REPLY);
    } while (reply.readInt() == OpCode.PING_XID);
    reply.skip(Long.BYTES);
    return reply.readInt();
  }

  int unsent() {
    return requests.unsent();
  }

  /** The next frame, valid until the next call. */
  JuteIn read(int maxLength) throws IOException {
    JuteIn frame;
    while ((frame = replies.poll(maxLength)) == null) {
      flush();
      int count = replies.fill(channel);
      if (count < 0) {
        throw new EOFException("the server closed the connection");
      } else if (count == 0) {
        awaitReady();
      }
    }
    return frame;
  }

  /** Writes what it can, and tells whether anything has arrived. */
  boolean poll() throws IOException {
    flush();
    return replies.unread() > 0 || replies.fill(channel) > 0;
  }

  private long nanosToPing() {
    return requests.unsent() > 0 ? Long.MAX_VALUE : pingNanos - (System.nanoTime() - lastWrite);
  }

  private void flush() throws IOException {
    if (nanosToPing() <= 0) {
      Requests.ping(requests.out());
    }
    if (requests.unsent() > 0) {
      requests.send(channel);
      lastWrite = System.nanoTime();
    }
  }

  private void awaitReady() throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    long waitNanos;
    do {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("the thread was interrupted");
      } else if (System.nanoTime() - deadline >= 0) {
        throw new SocketTimeoutException("no answer within " + Durations.format(timeout));
      }
      flush();
      channel.register(
          selector, SelectionKey.OP_READ | (requests.unsent() > 0 ? SelectionKey.OP_WRITE : 0));
      waitNanos = Math.min(deadline - System.nanoTime(), nanosToPing());
    } while (selector.select(Math.max(1, waitNanos / 1_000_000)) == 0);
    selector.selectedKeys().clear();
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      selector.close();
    }
  }
}
