package dev.zkstore.internal.traffic;

import dev.zkstore.internal.text.Tell;
import dev.zkstore.model.ZkStoreException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The selector and the ports that it listens on, each known by its index. They are bound before any
 * file is made; a client that comes before {@link #listen} waits.
 */
public final class Ports implements Consumer<SelectionKey> {
  private static final long ACCEPT_RETRY_NANOS = 10_000_000;

  /** What a socket is registered with. */
  public interface Ready {
    /** Its socket may have something new. */
    void ready();
  }

  private final Selector selector;
  private final List<Listener> listeners = new ArrayList<>();
  private final List<SelectionKey> selected = new ArrayList<>();
  private final List<Ready> ready = new ArrayList<>();
  private boolean acceptFailed;

  private Ports(Selector selector) {
    this.selector = selector;
  }

  public static Ports bind(List<InetSocketAddress> addresses) {
    Ports ports;
    try {
      ports = new Ports(Selector.open());
    } catch (IOException e) {
      throw new ZkStoreException("Cannot open a selector: " + e.getMessage(), e);
    }
    try {
      for (InetSocketAddress address : addresses) {
        ports.listeners.add(new Listener(address));
      }
      return ports;
    } catch (RuntimeException e) {
      ports.close();
      throw e;
    }
  }

  /** On any thread. -1 if there is none. */
  public int port(int index) {
    return index < listeners.size() ? address(index).getPort() : -1;
  }

  private InetSocketAddress address(int index) {
    return listeners.get(index).addresses.get(0);
  }

  /** How a client on this machine reaches a port. On any thread. */
  public String connectString(int index) {
    InetAddress host = address(index).getAddress();
    boolean any = host.isAnyLocalAddress();
    if (host instanceof Inet6Address) {
      String name = any || host.isLoopbackAddress() ? "::1" : host.getHostAddress();
      return '[' + name + "]:" + port(index);
    }
    return (any ? "127.0.0.1" : host.getHostAddress()) + ':' + port(index);
  }

  List<InetSocketAddress> addresses() {
    List<InetSocketAddress> all = new ArrayList<>();
    for (Listener listener : listeners) {
      all.addAll(listener.addresses);
    }
    return all;
  }

  /** Makes a socket one that never blocks, and has the gate's thread watch it. */
  public SelectionKey register(SocketChannel channel, int interest, Ready owner)
      throws IOException {
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    return channel.register(selector, interest, owner);
  }

  void wakeUp() {
    selector.wakeup();
  }

  /** Gives the gate the new sockets, and returns those that are ready in a list that it reuses. */
  List<Ready> await(long millis, Gate gate) throws IOException {
    selected.clear();
    ready.clear();
    if (millis == 0) {
      selector.selectNow(this);
    } else {
      selector.select(this, millis);
    }
    gate.backend.wake();
    for (int i = 0; i < selected.size(); i++) {
      SelectionKey key = selected.get(i);
      if (key.attachment() instanceof Ready owner) {
        ready.add(owner);
      } else {
        acceptAll((ServerSocketChannel) key.channel(), (Integer) key.attachment(), gate);
      }
    }
    return ready;
  }

  /** Keeps the order in which sockets became ready, which the set of selected keys would not. */
  @Override
  public void accept(SelectionKey key) {
    selected.add(key);
  }

  /** Running out of descriptors must neither stop the store nor spin. */
  private void acceptAll(ServerSocketChannel server, int index, Gate gate) {
    try {
      for (SocketChannel next = server.accept(); next != null; next = server.accept()) {
        gate.accept(next, index);
      }
    } catch (IOException e) {
      if (!acceptFailed) {
        Tell.warning("Cannot accept a connection on port " + port(index) + ": " + e);
      }
      acceptFailed = true;
      LockSupport.parkNanos(ACCEPT_RETRY_NANOS);
    }
  }

  /** Whether any port takes connections. */
  public boolean isListening() {
    return listeners.stream().anyMatch(Listener::isListening);
  }

  /** Listens on all ports or, if one has been taken meanwhile, on none. */
  public void listen() {
    try {
      for (int index = 0; index < listeners.size(); index++) {
        listen(index);
      }
    } catch (ZkStoreException e) {
      pause();
      throw e;
    }
  }

  public void listen(int index) {
    listeners.get(index).listen(selector, index);
  }

  /** Refuses connections, but keeps the ports. */
  public void pause() {
    for (int index = 0; index < listeners.size(); index++) {
      pause(index);
    }
  }

  public void pause(int index) {
    try {
      listeners.get(index).pause(selector);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void close() {
    closeQuietly(selector);
    for (Listener listener : listeners) {
      listener.close();
    }
  }

  /** Commons IO has this too, but loading it would lengthen a first start. */
  static void closeQuietly(@Nullable Closeable socket) {
    try {
      if (socket != null) {
        socket.close();
      }
    } catch (IOException e) {
      // The peer has gone, and the descriptor is freed all the same.
    }
  }
}
