package dev.zkstore.internal.net;

import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** One port, which stays the same from the first bind on. */
final class Listener {
  private static final int BACKLOG = 4096;

  final boolean secure;
  private final InetAddress address;
  private final ProtocolFamily family;
  private int port;
  private @Nullable NetworkChannel channel;

  Listener(InetAddress address, int port, boolean secure) {
    this.address = address;
    this.family =
        address instanceof Inet6Address
            ? StandardProtocolFamily.INET6
            : StandardProtocolFamily.INET;
    this.port = port;
    this.secure = secure;
  }

  int port() {
    return port;
  }

  void listen(Selector selector) {
    try {
      close(selector);
      ServerSocketChannel server = ServerSocketChannel.open(family);
      channel = server;
      server.bind(new InetSocketAddress(address, port), BACKLOG);
      port = ((InetSocketAddress) server.getLocalAddress()).getPort();
      server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, this);
    } catch (IOException e) {
      throw new ZkStoreException(
          "Cannot listen on "
              + address.getHostAddress()
              + " port "
              + port
              + ": "
              + e.getMessage()
              + ". Stop what is using it, or use port 0 for a free one",
          e);
    }
  }

  @Nullable SocketChannel accept() throws IOException {
    return channel instanceof ServerSocketChannel server ? server.accept() : null;
  }

  /** Refuses connections, but keeps the system from handing the port to anyone who asks for any. */
  void pause(Selector selector) throws IOException {
    close(selector);
    channel = SocketChannel.open(family);
    try {
      channel
          .setOption(StandardSocketOptions.SO_REUSEADDR, true)
          .bind(new InetSocketAddress(address, port));
    } catch (IOException e) {
      // Some systems refuse while closed connections linger. Those keep the port just as well.
      close(selector);
    }
  }

  void close(Selector selector) throws IOException {
    if (channel != null) {
      channel.close();
      channel = null;
      if (selector.isOpen()) {
        // A registered channel keeps its port until the selector has run.
        selector.selectNow();
        selector.selectedKeys().clear();
      }
    }
  }
}
