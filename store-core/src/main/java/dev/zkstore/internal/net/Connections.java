package dev.zkstore.internal.net;

import dev.zkstore.internal.config.NetSettings;
import dev.zkstore.internal.service.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The open connections: lets them in, sends their output, and closes them. */
final class Connections {
  /** How long a connection may take over its handshake, or over reading its last output. */
  private static final long PATIENCE_NANOS = 10_000_000_000L;

  private static final long SWEEP_NANOS = 1_000_000_000L;

  final Traffic traffic = new Traffic();

  /** Those with input that can run although their socket may have nothing new. */
  final List<Connection> resumable = new ArrayList<>();

  private final Set<Connection> open = new LinkedHashSet<>();
  private final Map<InetAddress, Integer> perAddress = new HashMap<>();
  private final List<Connection> dirty = new ArrayList<>();
  private final NetSettings settings;
  private final Service service;
  private long lastSweep = System.nanoTime();
  private boolean anyWaiting;

  Connections(NetSettings settings, Service service) {
    this.settings = settings;
    this.service = service;
  }

  List<Connection> all() {
    return new ArrayList<>(open);
  }

  /** Null if a limit is reached or the client has gone already; the socket is then closed. */
  @Nullable Connection admit(
      SocketChannel channel, @Nullable Tls tls, Selector selector, long epochMillis) {
    try {
      InetSocketAddress peer = (InetSocketAddress) channel.getRemoteAddress();
      int fromThere = perAddress.getOrDefault(peer.getAddress(), 0);
      if (reached(fromThere, settings.maxPerAddress())
          || reached(open.size(), settings.maxConnections())) {
        channel.close();
        return null;
      }
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
      Transport transport =
          tls == null ? new Transport(channel) : tls.over(channel, ByteBuffer.allocate(0));
      SelectionKey key = channel.register(selector, SelectionKey.OP_READ);
      Connection connection = new Connection(transport, peer, key, epochMillis, dirty, traffic);
      key.attach(connection);
      open.add(connection);
      perAddress.put(peer.getAddress(), fromThere + 1);
      anyWaiting = true;
      return connection;
    } catch (IOException e) {
      closeQuietly(new Transport(channel));
      return null;
    }
  }

  private static boolean reached(int count, int limit) {
    return limit > 0 && count >= limit;
  }

  /** Sends all new output. Every txn behind it must be committed. */
  void flush(long latency, long now) {
    for (int i = 0; i < dirty.size(); i++) {
      Connection connection = dirty.get(i);
      if (connection.unanswered > 0) {
        connection.traffic.answered(connection.unanswered, latency);
        traffic.answered(connection.unanswered, latency);
        connection.unanswered = 0;
        connection.lastZxid = service.state().zxid();
        connection.lastAnswered = now;
      }
      if (!connection.closed) {
        flush(connection);
      }
      connection.dirty = false;
    }
    dirty.clear();
  }

  private void flush(Connection connection) {
    try {
      boolean wasBacklogged = connection.isBacklogged();
      boolean socketFull = !connection.cutOff && !connection.send();
      if (connection.hungUp) {
        service.drop(connection);
        anyWaiting = true;
        if (!connection.cutOff && !socketFull && connection.unsent() == 0) {
          close(connection);
          return;
        }
      }
      boolean reading = connection.wantsInput();
      connection.key.interestOps(
          (reading ? SelectionKey.OP_READ : 0) | (socketFull ? SelectionKey.OP_WRITE : 0));
      if ((wasBacklogged && !connection.isBacklogged())
          || (reading && connection.transport.hasBufferedInput())) {
        resumable.add(connection);
      }
    } catch (IOException e) {
      close(connection);
    }
  }

  /** Closes now, and whatever was not sent is lost. */
  void close(Connection connection) {
    if (open.remove(connection)) {
      connection.closed = true;
      service.drop(connection);
      perAddress.put(
          connection.peer.getAddress(),
          perAddress.getOrDefault(connection.peer.getAddress(), 1) - 1);
      closeQuietly(connection.transport);
    }
  }

  /** The client sends no more. Like {@code nc}, it may still wait for a long four-letter answer. */
  void endOfInput(Connection connection) {
    if (connection.hungUp && !connection.cutOff && connection.holds.isEmpty()) {
      connection.inputEnded = true;
    } else {
      close(connection);
    }
  }

  /**
   * Loses what was not sent. The client learns of it as of any output: after the next commit, and
   * not through a partition.
   */
  void abort(Connection connection) {
    connection.discardOutput();
    service.drop(connection);
    connection.markDirty();
  }

  void abortAll() {
    for (Connection connection : open) {
      abort(connection);
    }
  }

  void closeAll() {
    for (Connection connection : all()) {
      close(connection);
    }
  }

  /**
   * Closes those that have kept us waiting, and returns the milliseconds until it should run again.
   */
  long closeStalled() {
    if (!anyWaiting) {
      return Long.MAX_VALUE;
    }
    long now = System.nanoTime();
    if (now - lastSweep >= SWEEP_NANOS) {
      lastSweep = now;
      anyWaiting = false;
      for (Connection connection : all()) {
        boolean waiting = connection.hungUp || !connection.greeted;
        anyWaiting |= waiting;
        if (connection.cutOff || !connection.holds.isEmpty()) {
          connection.waitingSince = now;
        } else if (waiting && now - connection.waitingSince > PATIENCE_NANOS) {
          close(connection);
        }
      }
    }
    return (lastSweep + SWEEP_NANOS - now) / 1_000_000 + 1;
  }

  @SuppressWarnings("EmptyCatch")
  private static void closeQuietly(Transport transport) {
    try {
      transport.close();
    } catch (IOException e) {
      // The peer has gone, and the descriptor is freed all the same.
    }
  }
}
