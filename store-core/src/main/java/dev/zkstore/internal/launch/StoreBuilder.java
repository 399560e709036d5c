package dev.zkstore.internal.launch;

import dev.zkstore.Engine;
import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.seed.Seed;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The public builder, with the few extras that the extension and the plugin need. */
public final class StoreBuilder implements ZkStore.Builder {
  private static final String PREFIX = "zookeeper.";

  private final List<Seed> seeds = new ArrayList<>();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final List<Fault> faults = new ArrayList<>();
  private @Nullable ClassLoader classLoader;
  private int port;
  private @Nullable Path dataDir;
  private @Nullable Path keptDir;
  private @Nullable Instant fixedClock;
  private @Nullable Long randomSeed;
  private @Nullable Engine engine;
  private QuickClients quickClients = QuickClients.DEFAULT;

  /** A builder that can be changed without changing the user's. */
  public static StoreBuilder copyOf(ZkStore.Builder builder) {
    StoreBuilder original = (StoreBuilder) builder;
    StoreBuilder copy = new StoreBuilder();
    copy.seeds.addAll(original.seeds);
    copy.settings.putAll(original.settings);
    copy.faults.addAll(original.faults);
    copy.classLoader = original.classLoader;
    copy.port = original.port;
    copy.dataDir = original.dataDir;
    copy.keptDir = original.keptDir;
    copy.fixedClock = original.fixedClock;
    copy.randomSeed = original.randomSeed;
    copy.engine = original.engine;
    copy.quickClients = original.quickClients;
    return copy;
  }

  @Override
  public StoreBuilder seed(Path source) {
    return seed(Seed.of(source));
  }

  @Override
  public StoreBuilder seed(String source) {
    return seed(Seed.parse(source));
  }

  @Override
  public StoreBuilder seed(Seed seed) {
    seeds.add(Objects.requireNonNull(seed, "seed"));
    return this;
  }

  @Override
  public StoreBuilder node(String path, String text) {
    return seed(Seed.node(path, text));
  }

  /** Replaces all seeds, as a front door does once it has resolved {@code mvn:} coordinates. */
  public StoreBuilder seeds(List<Seed> resolved) {
    seeds.clear();
    seeds.addAll(resolved);
    return this;
  }

  @Override
  public StoreBuilder port(int port) {
    if (port < 0 || port > 65535) {
      throw Problems.of("The port %s is not from 0 to 65535. Use 0 for a free one", port);
    }
    this.port = port;
    return this;
  }

  @Override
  public StoreBuilder dataDir(Path directory) {
    dataDir = directory.toAbsolutePath();
    return this;
  }

  /**
   * Keeps the files in a directory that is <b>emptied</b> at the start, unless the user named a
   * {@code dataDir}. A seed inside it is refused. No final snapshot is written at close.
   */
  public StoreBuilder keptDir(Path directory) {
    keptDir = directory.toAbsolutePath();
    return this;
  }

  /** Where {@code classpath:} seeds are looked for. The default is the thread's context loader. */
  public StoreBuilder classLoader(ClassLoader loader) {
    classLoader = loader;
    return this;
  }

  @Override
  public StoreBuilder set(String name, String value) {
    settings.put(bare(name), value.strip());
    return this;
  }

  /**
   * Takes the settings of one annotation, POM or command line, each as {@code name=value}. Unlike a
   * later call of {@link #set}, a second value there is a mistake.
   */
  public StoreBuilder settings(List<String> declared) {
    Map<String, String> seen = new HashMap<>();
    for (String setting : declared) {
      int equals = setting.indexOf('=');
      if (equals < 0) {
        throw Problems.of("The setting %s has no value. Write name=value", Texts.quote(setting));
      }
      String name = bare(setting.substring(0, equals));
      String earlier = seen.put(name, setting);
      if (earlier != null) {
        throw Problems.of(
            "The setting %s is given twice, as %s and as %s. Remove one",
            name, Texts.quote(earlier), Texts.quote(setting));
      }
      settings.put(name, setting.substring(equals + 1).strip());
    }
    return this;
  }

  private static String bare(String name) {
    String key = name.strip();
    return key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : key;
  }

  @Override
  public StoreBuilder fault(Fault fault) {
    faults.add(Objects.requireNonNull(fault, "fault"));
    return this;
  }

  @Override
  public StoreBuilder fault(String fault) {
    return fault(Fault.parse(fault));
  }

  @Override
  public StoreBuilder fixedClock(Instant instant) {
    fixedClock = instant;
    return this;
  }

  @Override
  public StoreBuilder randomSeed(long seed) {
    randomSeed = seed;
    return this;
  }

  @Override
  public StoreBuilder engine(Engine engine) {
    this.engine = engine;
    return this;
  }

  @Override
  public StoreBuilder quickClients(QuickClients value) {
    quickClients = Objects.requireNonNull(value, "value");
    return this;
  }

  public StoreConfig config() {
    ClassLoader loader =
        classLoader != null ? classLoader : Thread.currentThread().getContextClassLoader();
    return new StoreConfig(
        List.copyOf(seeds),
        loader != null ? loader : ClassLoader.getSystemClassLoader(),
        port,
        dataDir,
        dataDir == null ? keptDir : null,
        Collections.unmodifiableMap(new LinkedHashMap<>(settings)),
        List.copyOf(faults),
        fixedClock,
        randomSeed,
        engine,
        quickClients);
  }

  @Override
  public ZkStore start() {
    return Engines.start(config());
  }
}
