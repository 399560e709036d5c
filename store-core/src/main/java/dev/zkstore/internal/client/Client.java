package dev.zkstore.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.jute.MalformedException;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/**
 * One session on one connection, with many requests in flight. It never reconnects: when the
 * connection fails, the client is closed and the call throws.
 */
public final class Client implements AutoCloseable {
  public static final int SESSION_TIMEOUT_MILLIS = 30_000;

  /** Half of the number at which a server by default stops reading from all of its clients. */
  static final int WINDOW = 500;

  private static final int MAX_UNSENT = 4 << 20;
  private static final int MAX_REPLY = 256 << 20;

  /** Gets one reply. It must not use the client. */
  public interface Handler {
    /** The body is empty unless {@code error} is 0, and is valid only during the call. */
    void reply(int error, JuteIn body);
  }

  private final ServerLink link;
  private final String server;
  private final Duration sessionTimeout;
  private final Queue<Handler> pending = new ArrayDeque<>();
  private int lastSent;
  private int lastAnswered;
  private long zxid;
  private boolean open = true;

  private Client(ServerLink link, String server, Credentials credentials) throws IOException {
    this.link = link;
    this.server = server;
    sessionTimeout = Duration.ofMillis(link.greet(0, SESSION_TIMEOUT_MILLIS));
    if (sessionTimeout.toMillis() <= 0) {
      throw new IOException("the server gave no session");
    }
    // A server may answer these out of turn, so they go before all else.
    for (String pair : credentials.pairs()) {
      Consumer<JuteOut> login =
          out -> out.writeInt(0).writeString("digest").writeBuffer(pair.getBytes(UTF_8));
      if (link.call(OpCode.AUTH_XID, OpCode.AUTH, login) != 0) {
        throw new IOException("it refused the digest credentials");
      }
    }
  }

  /** Opens a session on the first address that gives one. Paths are the server's own. */
  public static Client connect(ConnectString target, Credentials credentials, Duration timeout) {
    List<String> failures = new ArrayList<>();
    for (InetSocketAddress host : target.addresses()) {
      String server = host.getHostString() + ":" + host.getPort();
      try {
        for (InetAddress address : InetAddress.getAllByName(host.getHostString())) {
          ServerLink link = null;
          try {
            link = ServerLink.connect(new InetSocketAddress(address, host.getPort()), timeout);
            return new Client(link, server, credentials);
          } catch (IOException | MalformedException e) {
            IOUtils.closeQuietly(link);
            String number = address.getHostAddress();
            String which = server.startsWith(number) ? "" : number + ": ";
            failures.add(server + " (" + which + e.getMessage() + ")");
          }
        }
      } catch (UnknownHostException e) {
        failures.add(server + " (unknown host)");
      }
    }
    throw Problems.of(
        "No ZooKeeper gave a session at %s. Check that it is running, and that this is its plain client port",
        String.join(", ", failures));
  }

  /** The address that gave the session. */
  public String server() {
    return server;
  }

  public Duration sessionTimeout() {
    return sessionTimeout;
  }

  public boolean isOpen() {
    return open;
  }

  int inFlight() {
    return pending.size();
  }

  /** Queues a request, first waiting for room. */
  public void send(int opcode, Consumer<JuteOut> body, Handler handler) {
    if (pending.size() >= WINDOW || link.unsent() > MAX_UNSENT) {
      await(pending.size() >= WINDOW ? WINDOW / 2 : 0);
    }
    link.send(++lastSent, opcode, body);
    pending.add(handler);
  }

  /** Sends one request, waits for all replies, and returns its error code. */
  public int call(int opcode, Consumer<JuteOut> body) {
    int[] result = new int[1];
    send(opcode, body, (error, reply) -> result[0] = error);
    await(0);
    return result[0];
  }

  /** Brings the server up to date with its leader, and returns its last zxid. It writes nothing. */
  public long sync() {
    int error = call(OpCode.SYNC, out -> out.writeString("/"));
    if (error != 0) {
      throw refusal("sync", "/", error);
    }
    return zxid;
  }

  /** Hands replies to their handlers until at most this many are still to come. */
  public void await(int stillInFlight) {
    try {
      while (pending.size() > stillInFlight) {
        JuteIn reply = link.read(MAX_REPLY);
        int xid = reply.readInt();
        zxid = Math.max(zxid, reply.readLong());
        int error = reply.readInt();
        if (xid == OpCode.PING_XID) {
          continue;
        } else if (xid != ++lastAnswered) {
          throw new IOException("a reply came out of turn");
        }
        pending.remove().reply(error, reply);
      }
    } catch (IOException | MalformedException e) {
      throw lost(e);
    } catch (ZkStoreException e) {
      // The other replies belong to the job that has just failed.
      int abandoned = pending.size();
      pending.clear();
      pending.addAll(Collections.nCopies(abandoned, (error, body) -> {}));
      throw e;
    }
  }

  /** Sends what is queued and handles the replies that have come, without waiting for more. */
  void poll() {
    try {
      while (!pending.isEmpty() && link.poll()) {
        await(pending.size() - 1);
      }
    } catch (IOException e) {
      throw lost(e);
    }
  }

  private ZkStoreException lost(Exception cause) {
    open = false;
    IOUtils.closeQuietly(link);
    return new ZkStoreException(
        "The connection to " + server + " failed: " + cause.getMessage(), cause);
  }

  /** An error reply in words. */
  public ZkStoreException refusal(String action, String path, int error) {
    return Problems.of(
        "%s refused to %s %s: %s", server, action, Texts.quote(path), describe(error));
  }

  public static String describe(int error) {
    return ErrorCode.of(error).map(ErrorCode::toString).orElse("error " + error);
  }

  /** Ends the session. If the server cannot be told, the session times out there. */
  @Override
  public void close() {
    try {
      if (open) {
        call(OpCode.CLOSE_SESSION, out -> {});
      }
    } catch (ZkStoreException leftToTimeOut) {
      // Nothing that was asked for depends on it.
    } finally {
      open = false;
      IOUtils.closeQuietly(link);
    }
  }
}
