package dev.zkstore.internal.build;

import dev.zkstore.Engine;
import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.engine.StartingRules;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.engine.remote.ControlFile;
import dev.zkstore.internal.engine.remote.ControlServer;
import dev.zkstore.internal.engine.remote.RemoteStore;
import dev.zkstore.internal.launch.OutputDirectory;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A store that other processes can reach through its directory, and that ends with a snapshot. */
public final class HostedStore implements AutoCloseable {
  private final ZkStore store;
  private final List<Path> tokenFolders;
  private final StartingRules rules;
  private final ControlServer control;
  private final boolean external;
  private boolean finished;

  private HostedStore(ZkStore store, StoreConfig config, List<Path> tokenFolders, boolean detached)
      throws IOException {
    this.external = config.engine() instanceof Engine.External;
    this.rules = new StartingRules(store, config.faults());
    this.store = store;
    this.tokenFolders = tokenFolders;
    this.control = new ControlServer(store, rules, detached ? this::finish : null);
  }

  /**
   * Starts a store in a directory, which is emptied first unless a store is running in it.
   *
   * @param detachedFolder that of a {@link DetachedStore}. It gets the live files and a second copy
   *     of the token, whose holder may end the store
   */
  public static HostedStore start(
      StoreBuilder builder, Path directory, @Nullable Path detachedFolder) {
    refuseIfRunning(directory);
    DetachedStore detached =
        detachedFolder == null ? null : new DetachedStore(detachedFolder, directory);
    if (detached != null) {
      // The engine checks only the folder that it writes to.
      OutputDirectory.refuseOverlap(builder.config(), directory);
    }
    // Its clients are in other processes, where each handle on it sets their pace.
    builder.quickClients(QuickClients.OFF);
    ZkStore store = builder.keptDir(detached == null ? directory : detached.live()).start();
    HostedStore hosted = null;
    try {
      hosted =
          new HostedStore(
              store,
              builder.config(),
              detachedFolder == null ? List.of(directory) : List.of(directory, detachedFolder),
              detachedFolder != null);
      if (hosted.external) {
        // It keeps no log, so this is all that will show where it began.
        store.snapshot();
      }
      if (detached != null) {
        detached.link();
      }
      for (Path folder : hosted.tokenFolders) {
        hosted.control.address().write(Files.createDirectories(folder));
      }
      return hosted;
    } catch (IOException | ZkStoreException e) {
      try (store) {
        if (hosted != null) {
          hosted.control.close();
        }
        throw Problems.of("Cannot publish the store in %s: %s", directory, e);
      }
    }
  }

  private static void refuseIfRunning(Path directory) {
    try (RemoteStore running = RemoteStore.find(directory).orElse(null)) {
      if (running != null) {
        throw Problems.of(
            "A store is already running in %s, at %s. End the Maven that started it, or give this one another <id>",
            directory, running.connectString());
      }
    }
  }

  public ZkStore store() {
    return store;
  }

  public StartingRules rules() {
    return rules;
  }

  /** Returns once the store has ended at a client's request, which only a detached one does. */
  public void awaitDismissal() throws InterruptedException {
    control.awaitDismissal();
  }

  /** Stops serving, writes the final snapshot and withdraws the token. Only the first call acts. */
  private synchronized void finish() {
    if (finished) {
      return;
    }
    finished = true;
    try (store) {
      try {
        // A clean later in the same build may have removed the folder.
        Files.createDirectories(
            store.directory().orElse(tokenFolders.get(0)).resolve(FileNames.VERSION_2));
        if (!external) {
          store.stop();
        }
        store.snapshot();
      } finally {
        for (Path folder : tokenFolders) {
          ControlFile.delete(folder);
        }
      }
    } catch (IOException e) {
      throw Problems.of("Cannot finish the files in %s: %s", tokenFolders.get(0), e);
    }
  }

  @Override
  public void close() {
    try (control) {
      finish();
    }
  }
}
