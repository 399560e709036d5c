package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.build.BuildFolders;
import dev.zkstore.internal.build.DetachedStore;
import dev.zkstore.internal.engine.remote.RemoteStore;
import dev.zkstore.internal.maven.hosting.BuildStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that is about one of a module's stores. */
abstract class StoreMojo extends ZkStoreMojo {
  /**
   * Names the store, so that a module can have several. Its files are in {@code target/zkstore/ID},
   * and for any id but {@code default} its properties are {@code zkstore.ID.connectString} and so
   * on.
   */
  @Parameter(property = "zkstore.id", defaultValue = BuildFolders.DEFAULT_ID)
  String id;

  /** Where detached stores keep what {@code stop} needs. {@code mvn clean} must not reach it. */
  @Parameter(property = "zkstore.stateDirectory", defaultValue = "${user.home}/.zkstore")
  private File stateDirectory;

  final Path directory() {
    return about("id", id, () -> BuildFolders.of(buildDirectory(), id));
  }

  /** First collects the files of one that has died, so that they never replace a later store's. */
  final DetachedStore detached() throws IOException {
    DetachedStore detached = DetachedStore.of(resolve(stateDirectory), directory());
    detached.collectIfEnded();
    return detached;
  }

  /** The store that this build started, whether or not it still runs. */
  final Optional<BuildStore> buildStore() {
    return Optional.ofNullable((BuildStore) getPluginContext().get(contextKey()));
  }

  @SuppressWarnings("unchecked") // Maven's context is a raw map.
  final void remember(BuildStore store) {
    getPluginContext().put(contextKey(), store);
  }

  private String contextKey() {
    return "store:" + id;
  }

  /** Where the store's files are now. To a bound goal, an earlier build's do not count. */
  final Optional<Path> files() throws IOException {
    Path live = detached().live();
    if (Files.isDirectory(live)) {
      return Optional.of(live);
    }
    boolean counts = isTyped() || buildStore().isPresent() || runningAt().isPresent();
    return Optional.of(directory()).filter(folder -> counts && Files.isDirectory(folder));
  }

  /** The connect string of the running store. */
  final Optional<String> runningAt() throws IOException {
    try (RemoteStore running = findRunning().orElse(null)) {
      return Optional.ofNullable(running).map(RemoteStore::connectString);
    }
  }

  /** The running store, whichever process hosts it. The caller closes the handle. */
  final Optional<RemoteStore> findRunning() throws IOException {
    DetachedStore detached = detached();
    return RemoteStore.find(directory()).or(detached::find);
  }
}
