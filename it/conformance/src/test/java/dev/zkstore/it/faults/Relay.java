package dev.zkstore.it.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.zkstore.it.support.RealZooKeeper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;

/**
 * A TCP relay in front of real ZooKeeper. It knows no protocol: it copies bytes, stalls or hangs
 * up, and finds its moment by looking for a text in what the client sends.
 */
final class Relay implements Network {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final RealZooKeeper server;
  private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final AtomicReference<Trap> trap = new AtomicReference<>();

  // Bytes wait for their direction's gate, which then passes them on (true) or hangs up (false).
  private volatile CompletableFuture<Boolean> toServer = completedFuture(true);
  private final AtomicReference<CompletableFuture<Boolean>> toClient =
      new AtomicReference<>(completedFuture(true));

  /** Acts when the client sends the text, and says whether to pass that on. */
  private record Trap(String text, BooleanSupplier action) {}

  Relay(RealZooKeeper server) throws IOException {
    this.server = server;
    threads.submit(this::accept);
  }

  private Void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket upstream = new Socket(LOOPBACK, server.port());
      sockets.add(client);
      sockets.add(upstream);
      threads.submit(() -> copy(client, upstream, this::passToServer));
      threads.submit(() -> copy(upstream, client, text -> passToClient()));
    }
  }

  private static Void copy(Socket from, Socket to, Predicate<String> pass) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[65_536];
      while (true) {
        int length = from.getInputStream().read(buffer);
        // The end of the stream waits at the gate too.
        if (!pass.test(new String(buffer, 0, Math.max(length, 0), ISO_8859_1)) || length < 0) {
          return null;
        }
        to.getOutputStream().write(buffer, 0, length);
      }
    }
  }

  private boolean passToServer(String text) {
    Trap set = trap.get();
    if (set != null && text.contains(set.text()) && trap.compareAndSet(set, null)) {
      return set.action().getAsBoolean();
    }
    return toServer.join();
  }

  private boolean passToClient() {
    boolean pass = toClient.get().join();
    if (!pass) {
      toClient.set(completedFuture(true));
    }
    return pass;
  }

  private void gateReplyTo(String path, CompletableFuture<Boolean> gate, Runnable whenSent) {
    trap.set(
        new Trap(
            path,
            () -> {
              toClient.set(gate);
              whenSent.run();
              return true;
            }));
  }

  @Override
  public String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public String directAddress() {
    return server.connectString();
  }

  @Override
  public void loseRequest(String path) {
    trap.set(new Trap(path, () -> false));
  }

  @Override
  public void loseReply(String path) {
    gateReplyTo(path, completedFuture(false), () -> {});
  }

  @Override
  public void delay(String path, Duration by) {
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    gateReplyTo(path, gate, () -> gate.completeOnTimeout(true, by.toMillis(), MILLISECONDS));
  }

  @Override
  public Runnable hold(String path) {
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    gateReplyTo(path, gate, () -> {});
    return () -> gate.complete(true);
  }

  @Override
  public void disconnect(long session) {
    sockets.forEach(IOUtils::closeQuietly);
  }

  @Override
  public Runnable partition(long session) {
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    toServer = gate;
    toClient.set(gate);
    return () -> gate.complete(true);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    toClient.get().complete(false);
    disconnect(0);
    threads.shutdownNow();
  }
}
