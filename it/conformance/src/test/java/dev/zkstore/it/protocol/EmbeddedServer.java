package dev.zkstore.it.protocol;

import dev.zkstore.ZkStore;
import java.nio.file.Path;
import java.util.Map;

/** zkstore as one side of a comparison. */
record EmbeddedServer(ZkStore store, Path dataDir) implements Server {
  static EmbeddedServer start(Map<String, String> settings, Path dataDir) {
    ZkStore.Builder builder = ZkStore.builder().dataDir(dataDir).set("forceSync", "no");
    settings.forEach(builder::set);
    return new EmbeddedServer(builder.start(), dataDir);
  }

  @Override
  public int port() {
    return store.port();
  }

  @Override
  public int securePort() {
    return store.securePort();
  }

  @Override
  public void stop() {
    store.stop();
  }

  @Override
  public void restart() {
    store.restart();
  }

  @Override
  public void close() {
    store.close();
  }
}
