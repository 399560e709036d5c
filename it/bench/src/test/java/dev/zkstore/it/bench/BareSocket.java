package dev.zkstore.it.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/**
 * A blocking socket that answers every frame of one client with an empty reply, and does no work.
 */
final class BareSocket implements Server, Runnable {
  private ServerSocketChannel listener;
  private Thread thread;

  @Override
  public int start() throws IOException {
    listener = ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0));
    thread = new Thread(this);
    thread.start();
    return listener.socket().getLocalPort();
  }

  @Override
  public void run() {
    try (SocketChannel channel = listener.accept()) {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      ByteBuffer in = ByteBuffer.allocate(64 << 10);
      ByteBuffer out = ByteBuffer.allocate(64 << 10);
      while (channel.read(in) >= 0) {
        in.flip();
        while (in.remaining() >= 4 && in.remaining() - 4 >= in.getInt(in.position())) {
          out.putInt(16).putInt(in.getInt(in.position() + 4)).putLong(0).putInt(0);
          in.position(in.position() + 4 + in.getInt(in.position()));
        }
        in.compact();
        channel.write(out.flip());
        out.clear();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void stop() throws IOException, InterruptedException {
    thread.join();
    listener.close();
  }
}
