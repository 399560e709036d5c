package dev.zkstore.internal.engine;

import dev.zkstore.Engine;
import dev.zkstore.QuickClients;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.seed.Seeds;
import dev.zkstore.seed.Seed;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that an engine is told about a store.
 *
 * @param classLoader where {@code classpath:} seeds are looked for
 * @param dataDir the user's own directory, which is reopened if it holds data
 * @param keptDir a front door's directory; it is empty when the engine starts, and is kept
 * @param settings by ZooKeeper's names, without the prefix {@code zookeeper.}
 * @param engine null if none was named, which means the embedded one
 */
public record StoreConfig(
    List<Seed> seeds,
    ClassLoader classLoader,
    int port,
    @Nullable Path dataDir,
    @Nullable Path keptDir,
    Map<String, String> settings,
    List<Fault> faults,
    @Nullable Instant fixedClock,
    @Nullable Long randomSeed,
    @Nullable Engine engine,
    QuickClients quickClients) {
  /** Where the files stay, or null if they are temporary. */
  public @Nullable Path directory() {
    return dataDir != null ? dataDir : keptDir;
  }

  public Seeded loadSeeds() {
    return seeds.isEmpty() ? Seeded.EMPTY : Seeds.load(seeds, classLoader);
  }
}
