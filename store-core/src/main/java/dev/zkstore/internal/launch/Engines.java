package dev.zkstore.internal.launch;

import dev.zkstore.Engine;
import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.engine.apache.ApacheStore;
import dev.zkstore.internal.engine.embedded.EmbeddedStore;
import dev.zkstore.internal.engine.external.ExternalStore;
import dev.zkstore.internal.quick.Preparation;
import dev.zkstore.internal.quick.Quick;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.thread.Threads;
import java.nio.file.Path;

/** Starts a store on the engine that its configuration names. */
final class Engines {
  private Engines() {}

  static ZkStore start(StoreConfig config) {
    Thread first = FirstStart.THREAD;
    try {
      QuickClients quick = Quick.choose(config.quickClients());
      return quick == QuickClients.OFF || config.engine() instanceof Engine.External
          ? open(config)
          : openWithQuickClients(config, quick);
    } finally {
      Threads.awaitEnd(first);
    }
  }

  private static ZkStore openWithQuickClients(StoreConfig config, QuickClients quick) {
    Preparation preparation = Preparation.start(config.classLoader());
    ZkStore store;
    try {
      store = open(config);
    } finally {
      preparation.await();
    }
    Quick.attach(store, quick, config.classLoader());
    return store;
  }

  private static ZkStore open(StoreConfig config) {
    Seeded seeded = config.loadSeeds();
    Path directory = config.directory();
    Disk disk =
        directory == null
            ? Disk.real()
            : OutputDirectory.prepare(directory, config.keptDir() != null, seeded);
    Engine engine = config.engine();
    if (engine == null || engine instanceof Engine.Embedded) {
      return new EmbeddedStore(config, seeded, disk);
    }
    return engine instanceof Engine.Apache apache
        ? ApacheStore.start(config, seeded, disk, apache)
        : ExternalStore.start(config, seeded, ((Engine.External) engine).connectString());
  }
}
