package dev.zkstore.junit.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.ZkStore;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that launch nested {@code Case} classes, some of which fail on purpose. */
public abstract class Launching {
  /** What the launched tests were given. */
  protected static final List<ZkStore> SEEN = new CopyOnWriteArrayList<>();

  private static final List<ZooKeeper> CLIENTS = new CopyOnWriteArrayList<>();

  protected Launch launch;

  @BeforeEach
  void prepare(@TempDir Path build) {
    SEEN.clear();
    launch = new Launch(build);
  }

  @AfterEach
  void closeClients() throws InterruptedException {
    for (ZooKeeper client : CLIENTS) {
      // Its store has gone, which a plain close would wait a second to find out.
      client.getTestable().injectSessionExpiration();
      client.close();
    }
    CLIENTS.clear();
  }

  protected static long distinctStores() {
    return SEEN.stream().distinct().count();
  }

  /** Creates a node through a real client, which stays open. */
  protected static ZooKeeper createAndStay(ZkStore store, String path) throws Exception {
    ZooKeeper client = new ZooKeeper(store.connectString(), 60_000, event -> {});
    CLIENTS.add(client);
    client.create(path, "x".getBytes(UTF_8), ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
    return client;
  }

  protected static void create(ZkStore store, String path) throws Exception {
    createAndStay(store, path).close();
  }
}
