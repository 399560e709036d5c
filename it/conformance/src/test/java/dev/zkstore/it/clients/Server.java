package dev.zkstore.it.clients;

import dev.zkstore.ZkStore;
import dev.zkstore.it.support.RealZooKeeper;
import java.util.Map;

/** The server under test: zkstore, or real ZooKeeper when the tests themselves are checked. */
record Server(String connectString, Runnable restarter, Runnable closer) implements AutoCloseable {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "extendedTypesEnabled", "true",
          "znode.container.checkIntervalMs", "100",
          "maxSessionTimeout", "120000");

  static Server start() {
    if ("zookeeper".equals(System.getProperty("conformance.server"))) {
      RealZooKeeper.Builder builder = RealZooKeeper.builder();
      SETTINGS.forEach(builder::set);
      RealZooKeeper real = builder.start();
      return new Server(JavaClient.acrossRestarts(real), real::restart, real::close);
    }
    ZkStore.Builder builder = ZkStore.builder();
    SETTINGS.forEach(builder::set);
    ZkStore store = builder.start();
    return new Server(store.connectString(), store::restart, store::close);
  }

  void restart() {
    restarter.run();
  }

  @Override
  public void close() {
    closer.run();
  }
}
