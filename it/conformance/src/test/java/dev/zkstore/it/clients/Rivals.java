package dev.zkstore.it.clients;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.support.Await;
import java.io.Closeable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.curator.utils.CloseableUtils;

/** A server, and Curator clients that compete on it, each with its own session. */
final class Rivals implements AutoCloseable {
  static final int COUNT = 3;
  static final long PATIENCE = Await.DEADLINE.toSeconds();

  private final Server server = Server.start();
  private final List<CuratorFramework> clients = new ArrayList<>();
  private final Deque<Closeable> recipes = new ArrayDeque<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger reconnections = new AtomicInteger();

  /** What one client does. */
  interface Work<T> {
    T run(CuratorFramework client) throws Exception;
  }

  Rivals() {
    for (int i = 0; i < COUNT; i++) {
      CuratorFramework client = JavaClient.curator(server.connectString());
      client
          .getConnectionStateListenable()
          .addListener(
              (source, state) -> {
                if (state == ConnectionState.RECONNECTED) {
                  reconnections.incrementAndGet();
                }
              });
      client.start();
      clients.add(client);
    }
    sessions();
  }

  CuratorFramework client(int index) {
    return clients.get(index);
  }

  /** Closes the recipe before the clients. */
  synchronized <T extends Closeable> T own(T recipe) {
    recipes.push(recipe);
    return recipe;
  }

  <T> Future<T> fork(Callable<T> task) {
    return threads.submit(task);
  }

  /** Runs the work for all clients at once, and gives the results in the clients' order. */
  <T> List<T> all(Work<T> work) throws Exception {
    List<T> results = new ArrayList<>();
    for (Future<T> running : clients.stream().map(c -> fork(() -> work.run(c))).toList()) {
      results.add(running.get(PATIENCE, SECONDS));
    }
    return results;
  }

  void awaitChildren(String path, int count) {
    Await.value(
        count + " children of " + path,
        () -> client(0).getChildren().forPath(path),
        children -> children.size() == count);
  }

  /** Restarts the server, and returns once every client is back in its old session. */
  void restart() {
    List<Long> before = sessions();
    int expected = reconnections.get() + COUNT;
    server.restart();
    Await.until("all clients to reconnect", () -> reconnections.get() >= expected);
    assertThat(sessions()).isEqualTo(before);
  }

  private List<Long> sessions() {
    return clients.stream()
        .map(
            client ->
                Await.value(
                    "a session",
                    () -> client.getZookeeperClient().getZooKeeper().getSessionId(),
                    id -> id != 0))
        .toList();
  }

  @Override
  public void close() {
    try (server) {
      threads.shutdownNow();
      recipes.forEach(CloseableUtils::closeQuietly);
      clients.forEach(CuratorFramework::close);
    }
  }
}
