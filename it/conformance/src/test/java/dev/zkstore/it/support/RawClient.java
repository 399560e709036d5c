package dev.zkstore.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection on a bare socket. It never pings, retries or reconnects. */
public final class RawClient implements AutoCloseable {
  private final Socket socket;
  private final DataInputStream input;
  private final List<Reply> events = new ArrayList<>();
  private int xid;

  /** A handshake's reply; {@code length} is 37 with the read-only byte and 36 without. */
  public record Session(int timeout, long id, byte[] password, int length, boolean readOnly) {
    public boolean expired() {
      return id == 0;
    }
  }

  /** A reply, or with xid -1 a notification. */
  public record Reply(int xid, long zxid, int err, byte[] body) {
    public In in() {
      return new In(body);
    }
  }

  /** Takes over a connected socket, such as a TLS one. */
  public RawClient(Socket socket) {
    this.socket = socket;
    try {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout((int) Await.DEADLINE.toMillis());
      input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Connects to a loopback port and sends nothing. */
  public static RawClient connect(int port) {
    try {
      return new RawClient(new Socket(InetAddress.getLoopbackAddress(), port));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends a four-letter word and returns the whole answer. */
  public static String word(int port, String word) {
    try (RawClient client = connect(port)) {
      client.write(word.getBytes(UTF_8));
      return new String(client.input.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A handshake request, without the optional last byte. */
  public static Out hello(long lastZxid, int timeout, long id, byte @Nullable [] password) {
    return new Out().i32(0).i64(lastZxid).i32(timeout).i64(id).buffer(password);
  }

  /** Opens a new session. */
  public Session open(int timeoutMillis) {
    return required(handshake(hello(0, timeoutMillis, 0, new byte[16]).bool(false)));
  }

  /** Re-attaches to a session; the result may be {@linkplain Session#expired() expired}. */
  public Session attach(Session session) {
    return required(handshake(hello(0, session.timeout, session.id, session.password).bool(false)));
  }

  /** Sends any handshake. Null means that the server closed the connection instead. */
  public @Nullable Session handshake(Out request) {
    writeFrame(request.bytes());
    return readSession();
  }

  public @Nullable Session readSession() {
    byte[] frame = readFrame();
    if (frame == null) {
      return null;
    }
    In in = new In(frame);
    if (in.i32() != 0) {
      throw new AssertionError("The handshake's protocol version is not 0");
    }
    return new Session(
        in.i32(), in.i64(), required(in.buffer()), frame.length, in.remaining() > 0 && in.bool());
  }

  /** Sends a request and returns its reply. Notifications before it go to {@link #takeEvents}. */
  public Reply call(int opcode, Out body) {
    send(++xid, opcode, body.bytes());
    Reply reply = required(read());
    while (reply.xid == -1) {
      events.add(reply);
      reply = required(read());
    }
    return reply;
  }

  /** Creates a node that is open to all. */
  public Reply create(String path, byte @Nullable [] data, int flags) {
    Out body = new Out().string(path).buffer(data);
    return call(Op.CREATE, body.i32(1).i32(31).string("world").string("anyone").i32(flags));
  }

  /** Returns and forgets the notifications that {@link #call} passed over. */
  public List<Reply> takeEvents() {
    List<Reply> taken = List.copyOf(events);
    events.clear();
    return taken;
  }

  public void send(int xid, int opcode, byte[] body) {
    writeFrame(new Out().i32(xid).i32(opcode).raw(body).bytes());
  }

  /** The next frame as a reply, or null once the server has closed the connection. */
  public @Nullable Reply read() {
    byte[] frame = readFrame();
    if (frame == null) {
      return null;
    }
    In in = new In(frame);
    return new Reply(in.i32(), in.i64(), in.i32(), in.raw(in.remaining()));
  }

  public void writeFrame(byte[] payload) {
    write(new Out().buffer(payload).bytes());
  }

  /** Writes bytes as they are. Returns false if the server had closed the connection. */
  public boolean write(byte[] bytes) {
    try {
      socket.getOutputStream().write(bytes);
      return true;
    } catch (IOException closedByServer) {
      return false;
    }
  }

  /** The next frame's payload, or null once the server has closed or reset the connection. */
  public byte @Nullable [] readFrame() {
    try {
      int length = input.readInt();
      byte[] payload = input.readNBytes(length);
      if (payload.length < length) {
        throw new EOFException();
      }
      return payload;
    } catch (SocketTimeoutException e) {
      throw new AssertionError("The server neither answered nor closed the connection", e);
    } catch (IOException closedByServer) {
      return null;
    }
  }

  public Socket socket() {
    return socket;
  }

  /** Closes the socket. The session lives on. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T required(@Nullable T value) {
    if (value == null) {
      throw new IllegalStateException("The server closed the connection");
    }
    return value;
  }
}
