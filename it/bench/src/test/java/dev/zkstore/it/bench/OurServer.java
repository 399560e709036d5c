package dev.zkstore.it.bench;

import dev.zkstore.ZkStore;
import java.nio.file.Path;

/** zkstore, with default settings unless the property {@code variant} names another. */
final class OurServer implements Server {
  private final String variant = System.getProperty("variant", "");
  private Path seed;
  private Path scratch;
  private ZkStore store;

  @Override
  public void prepare(Path newSeed, Path newScratch) {
    seed = newSeed;
    scratch = newScratch;
  }

  @Override
  public int start() {
    ZkStore.Builder builder = ZkStore.builder();
    if (seed != null) {
      builder.seed(seed);
    }
    if (variant.equals("kept") || variant.equals("synced")) {
      builder.dataDir(scratch).set("forceSync", variant.equals("synced") ? "yes" : "no");
    }
    store = builder.start();
    if (variant.equals("faults")) {
      store.faults().inject("lose-reply").remove();
    }
    return store.port();
  }

  @Override
  public void stop() {
    store.close();
  }
}
