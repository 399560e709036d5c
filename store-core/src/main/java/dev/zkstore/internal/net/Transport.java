package dev.zkstore.internal.net;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A socket's plain bytes. It never blocks. {@link TlsTransport} puts TLS in between. */
class Transport {
  final SocketChannel channel;

  Transport(SocketChannel channel) {
    this.channel = channel;
  }

  /** The number of bytes read, or -1 at the end of the stream. */
  int read(ByteBuffer target) throws IOException {
    return channel.read(target);
  }

  int write(ByteBuffer source) throws IOException {
    return channel.write(source);
  }

  /** Sends what the transport itself has left to send. False if some is still left. */
  boolean flush() throws IOException {
    return true;
  }

  /** Whether a read could give bytes although the socket has none. */
  boolean hasBufferedInput() {
    return false;
  }

  /** The subject of the client's certificate. */
  @Nullable String peerSubject() {
    return null;
  }

  void close() throws IOException {
    channel.close();
  }
}
