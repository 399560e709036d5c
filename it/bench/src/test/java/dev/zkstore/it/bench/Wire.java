package dev.zkstore.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A session on a bare socket, since the Java client's own pauses would hide the server. */
final class Wire implements AutoCloseable {
  static final int PERSISTENT = 0;
  static final int EPHEMERAL = 1;
  static final int IN_FLIGHT = 500;
  private static final byte[] VALUE = new byte[100];
  private static final int LONGEST_REQUEST = 256;

  private final SocketChannel channel;
  private final ByteBuffer out;
  private ByteBuffer in;
  private int xid;
  private int events;

  /** The i-th request of a run. */
  interface Requests {
    void queue(int i);
  }

  /** {@code inFlight} is the most requests that will be queued before their replies are read. */
  Wire(int port, int inFlight) throws IOException {
    out = ByteBuffer.allocate(inFlight * LONGEST_REQUEST);
    in = ByteBuffer.allocate(inFlight * LONGEST_REQUEST).flip();
    channel = SocketChannel.open(new InetSocketAddress("127.0.0.1", port));
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    out.putInt(44).putInt(0).putLong(0).putInt(600_000).putLong(0).putInt(16).put(new byte[16]);
    flush();
    while (!hasFrame()) {
      receive();
    }
    in.position(in.limit());
  }

  static byte[] path(String text) {
    return text.getBytes(UTF_8);
  }

  Wire create(byte[] path, int flags) {
    int start = begin(1, path);
    out.putInt(VALUE.length).put(VALUE).putInt(1).putInt(31);
    out.putInt(5).put(path("world")).putInt(6).put(path("anyone")).putInt(flags);
    return end(start);
  }

  Wire setData(byte[] path) {
    int start = begin(5, path);
    out.putInt(VALUE.length).put(VALUE).putInt(-1);
    return end(start);
  }

  Wire getData(byte[] path, boolean watch) {
    int start = begin(4, path);
    out.put((byte) (watch ? 1 : 0));
    return end(start);
  }

  Wire getChildren(byte[] path) {
    int start = begin(8, path);
    out.put((byte) 0);
    return end(start);
  }

  /** Sends the one queued request and waits for its reply. */
  void call() throws IOException {
    flush();
    takeReplies();
  }

  /** Keeps up to {@code inFlight} requests unanswered until all {@code count} have succeeded. */
  void run(int count, int inFlight, Requests requests) throws IOException {
    int sent = 0;
    for (int answered = 0; answered < count; answered += takeReplies()) {
      while (sent < count && sent - answered < inFlight) {
        requests.queue(sent++);
      }
      flush();
    }
  }

  /** How many notifications have arrived. */
  int events() {
    return events;
  }

  private int takeReplies() throws IOException {
    int replies = 0;
    while (replies == 0) {
      receive();
      while (hasFrame()) {
        int at = in.position();
        if (in.getInt(at + 16) != 0) {
          throw new IOException(
              "Request " + in.getInt(at + 4) + " failed with " + in.getInt(at + 16));
        } else if (in.getInt(at + 4) == -1) {
          events++;
        } else {
          replies++;
        }
        in.position(at + 4 + in.getInt(at));
      }
    }
    return replies;
  }

  private boolean hasFrame() {
    return in.remaining() >= 4 && in.remaining() - 4 >= in.getInt(in.position());
  }

  private void receive() throws IOException {
    in =
        in.remaining() == in.capacity()
            ? ByteBuffer.allocate(in.capacity() * 2).put(in)
            : in.compact();
    if (channel.read(in) < 0) {
      throw new EOFException("The server closed the connection");
    }
    in.flip();
  }

  private void flush() throws IOException {
    out.flip();
    while (out.hasRemaining()) {
      channel.write(out);
    }
    out.clear();
  }

  private int begin(int opcode, byte[] path) {
    int start = out.position();
    out.putInt(0).putInt(++xid).putInt(opcode).putInt(path.length).put(path);
    return start;
  }

  private Wire end(int start) {
    out.putInt(start, out.position() - start - 4);
    return this;
  }

  /** Closes the session, and then the socket. */
  @Override
  public void close() throws IOException {
    try (channel) {
      out.putInt(8).putInt(++xid).putInt(-11);
      call();
    }
  }
}
