package dev.zkstore.internal.maven;

import dev.zkstore.internal.build.DetachedStore;
import dev.zkstore.internal.maven.hosting.BuildStore;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Stops a store with a final snapshot, and keeps its files. Typed on the command line, it ends a
 * detached store.
 */
@Mojo(
    name = "stop",
    defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST,
    requiresProject = false,
    threadSafe = true)
public final class StopMojo extends StoreMojo {
  @Override
  void run() throws IOException {
    Optional<BuildStore> own = buildStore().filter(BuildStore::isRunning);
    if (own.isPresent()) {
      own.get().stop();
    } else if (isTyped()) {
      stopDetached();
    } else {
      getLog().warn("This build has no running store with the id " + id);
    }
  }

  private void stopDetached() throws IOException {
    DetachedStore detached = detached();
    if (detached.stop(messages())) {
      getLog().info("Store " + id + " has stopped. Its files are kept in " + directory());
    } else if (detached.forget()) {
      getLog().warn("The detached store " + id + " had already ended. Its stale state is removed");
    } else {
      Optional<String> other = runningAt();
      if (other.isPresent()) {
        throw Problems.of(
            "The store at %s belongs to a Maven that is still running. End that one", other.get());
      }
      getLog().info("No store with the id " + id + " is running");
    }
  }
}
