package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.build.DetachedStore;
import dev.zkstore.internal.engine.remote.RemoteStore;
import dev.zkstore.internal.maven.hosting.DetachedMain;
import dev.zkstore.internal.text.Durations;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Collectors;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Starts a store, and sets {@code zkstore.connectString}, {@code zkstore.boundPort} and {@code
 * zkstore.directory}. Bound to a phase, the store never outlives its module's build. Typed on the
 * command line, it runs on in a process of its own until {@code zkstore:stop}.
 */
@Mojo(
    name = "start",
    defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST,
    requiresProject = false,
    threadSafe = true)
public final class StartMojo extends ServingMojo {
  /** How long a detached store may take to start, as in {@code 90s} or {@code 5m}. */
  @Parameter(property = "zkstore.startTimeout", defaultValue = "2m")
  private String startTimeout;

  @Override
  void run() throws IOException, InterruptedException {
    if (!isTyped()) {
      startInBuild();
      return;
    }
    Duration timeout = about("startTimeout", startTimeout, () -> Durations.parse(startTimeout));
    String classPath =
        execution.getMojoDescriptor().getPluginDescriptor().getArtifacts().stream()
            .map(artifact -> artifact.getFile().getPath())
            .collect(Collectors.joining(File.pathSeparator));
    DetachedStore detached = detached();
    try (RemoteStore store =
        DetachedMain.launch(detached, spec(), classPath, timeout, messages())) {
      publish(store);
    }
    getLog().info("It runs on until zkstore:stop. Its output goes to " + detached.output());
  }
}
