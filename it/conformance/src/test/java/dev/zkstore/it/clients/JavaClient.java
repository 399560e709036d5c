package dev.zkstore.it.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.RealZooKeeper;
import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryUntilElapsed;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.EventType;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooKeeper;

/** ZooKeeper's own client, with what it tells its default watcher kept as lines of text. */
public final class JavaClient implements AutoCloseable {
  /** No session of a passing test is silent for this long. */
  public static final int LONG_SESSION = 120_000;

  public final ZooKeeper zk;
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

  public JavaClient(String address, int timeout, boolean canBeReadOnly) throws IOException {
    zk = new ZooKeeper(address, timeout, event -> hear(describe(event)), canBeReadOnly);
  }

  public static JavaClient connect(String address) throws IOException, InterruptedException {
    JavaClient client = new JavaClient(address, LONG_SESSION, false);
    client.expect("SyncConnected");
    return client;
  }

  /**
   * The address for a client of a real server that restarts. While it starts, such a server may
   * take a connection and never answer. Clients divide their timeout among the addresses listed.
   */
  public static String acrossRestarts(RealZooKeeper server) {
    return String.join(",", Collections.nCopies(12, server.connectString()));
  }

  /** A Curator client, not yet started, that outlasts any restart. */
  public static CuratorFramework curator(String address) {
    return CuratorFrameworkFactory.builder()
        .connectString(address)
        .sessionTimeoutMs(LONG_SESSION)
        .connectionTimeoutMs(LONG_SESSION / 2)
        .retryPolicy(new RetryUntilElapsed(LONG_SESSION / 2, 50))
        .defaultData(new byte[0])
        .build();
  }

  /** The next element, which must come in time. */
  public static <T> T next(BlockingQueue<T> queue) throws InterruptedException {
    T element = queue.poll(Await.DEADLINE.toSeconds(), SECONDS);
    assertThat(element).as("what the client is told next").isNotNull();
    return element;
  }

  public String next() throws InterruptedException {
    return next(heard);
  }

  private static String describe(WatchedEvent event) {
    return event.getType() == EventType.None
        ? event.getState().name()
        : event.getType() + " " + event.getPath();
  }

  /** Adds a line; from a callback, it takes its true place among the events. */
  public void hear(String line) {
    heard.add(line);
  }

  /** These lines come next, in this order, with nothing between them. */
  public void expect(String... lines) throws InterruptedException {
    for (String line : lines) {
      assertThat(next()).isEqualTo(line);
    }
  }

  public String create(String path, String text, CreateMode mode)
      throws KeeperException, InterruptedException {
    return zk.create(path, text.getBytes(UTF_8), Ids.OPEN_ACL_UNSAFE, mode);
  }

  public String text(String path) throws KeeperException, InterruptedException {
    return new String(zk.getData(path, false, null), UTF_8);
  }

  @Override
  public void close() throws InterruptedException {
    zk.close();
  }
}
