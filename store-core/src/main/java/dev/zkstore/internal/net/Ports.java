package dev.zkstore.internal.net;

import dev.zkstore.internal.config.NetSettings;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The selector and the ports that it listens on. They are bound before any file is made. */
public final class Ports implements Consumer<SelectionKey> {
  private static final long ACCEPT_RETRY_NANOS = 10_000_000;

  final Selector selector;
  final @Nullable Tls tls;
  private final List<Listener> listeners = new ArrayList<>();
  private final List<SelectionKey> ready = new ArrayList<>();
  private boolean acceptFailed;

  private Ports(NetSettings settings) throws IOException {
    tls = settings.tls() == null ? null : new Tls(settings.tls());
    listeners.add(new Listener(settings.address(), settings.port(), false));
    if (settings.securePort() >= 0) {
      listeners.add(new Listener(settings.secureAddress(), settings.securePort(), true));
    }
    selector = Selector.open();
  }

  public static Ports bind(NetSettings settings) {
    Ports ports;
    try {
      ports = new Ports(settings);
    } catch (IOException e) {
      throw new ZkStoreException("Cannot open a selector: " + e.getMessage(), e);
    }
    try {
      ports.listen();
      return ports;
    } catch (RuntimeException e) {
      ports.close();
      throw e;
    }
  }

  public int port() {
    return listeners.get(0).port();
  }

  /** -1 if there is none. */
  public int securePort() {
    return listeners.size() > 1 ? listeners.get(1).port() : -1;
  }

  /** The keys that are ready, in a list that the next call reuses. */
  List<SelectionKey> await(long millis) throws IOException {
    ready.clear();
    if (millis == 0) {
      selector.selectNow(this);
    } else {
      selector.select(this, millis);
    }
    return ready;
  }

  @Override
  public void accept(SelectionKey key) {
    ready.add(key);
  }

  /** The next new socket. Running out of descriptors must neither stop the store nor spin. */
  @Nullable SocketChannel accept(Listener listener) {
    try {
      return listener.accept();
    } catch (IOException e) {
      if (!acceptFailed) {
        System.getLogger("dev.zkstore")
            .log(Level.WARNING, "Cannot accept a connection on port " + listener.port(), e);
      }
      acceptFailed = true;
      LockSupport.parkNanos(ACCEPT_RETRY_NANOS);
      return null;
    }
  }

  void listen() {
    for (Listener listener : listeners) {
      listener.listen(selector);
    }
  }

  void pause() {
    try {
      for (Listener listener : listeners) {
        listener.pause(selector);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void close() {
    try {
      selector.close();
      for (Listener listener : listeners) {
        listener.close(selector);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
