package dev.zkstore.internal.engine.remote;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.engine.StartingRules;
import dev.zkstore.internal.thread.Threads;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Listens on loopback, and gives each connection that shows the token a thread. */
public final class ControlServer implements AutoCloseable {
  /** One for each thread of each test JVM is far below this. */
  private static final int MAX_CONNECTIONS = 512;

  private final ServerSocket listener = new ServerSocket();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final CountDownLatch dismissed = new CountDownLatch(1);
  private final Supplier<Answers> answerer;
  private final ControlFile address;

  /** Without {@code shutDown}, no client can end the store. */
  public ControlServer(ZkStore store, StartingRules startingRules, @Nullable Runnable shutDown)
      throws IOException {
    Exports exports = new Exports(store);
    answerer = () -> new Answers(store, startingRules, exports, shutDown);
    try {
      listener.bind(ControlLink.loopback(0));
    } catch (IOException e) {
      listener.close();
      throw e;
    }
    address = ControlFile.random(listener.getLocalPort());
    daemon(this::accept);
  }

  public ControlFile address() {
    return address;
  }

  /** Returns once a client has ended the store, and has been told how that went. */
  public void awaitDismissal() throws InterruptedException {
    dismissed.await();
  }

  private void accept() {
    try (listener) {
      while (true) {
        Socket socket = listener.accept();
        sockets.add(socket);
        if (listener.isClosed() || sockets.size() > MAX_CONNECTIONS) {
          drop(socket);
        } else {
          daemon(() -> serve(socket));
        }
      }
    } catch (IOException e) {
      // The listener is closed, so that callers are refused and not left waiting.
    }
  }

  private void serve(Socket socket) {
    Answers answers = answerer.get();
    try {
      ControlLink link = new ControlLink(socket);
      if (link.admit(address.token())) {
        while (!answers.dismissed()) {
          answers.answerNext(link);
        }
      }
    } catch (IOException e) {
      // The client has gone, which costs only its connection.
    } finally {
      drop(socket);
      if (answers.dismissed()) {
        dismissed.countDown();
      }
    }
  }

  private void drop(Socket socket) {
    sockets.remove(socket);
    IOUtils.closeQuietly(socket);
  }

  private void daemon(Runnable work) {
    Threads.daemon("zkstore-control-" + listener.getLocalPort(), work).start();
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(listener);
    sockets.forEach(this::drop);
  }
}
