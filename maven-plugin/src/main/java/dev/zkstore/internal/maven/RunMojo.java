package dev.zkstore.internal.maven;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.apache.maven.plugins.annotations.Mojo;

/** Starts a store and stays in the foreground. Ctrl-C ends it with a final snapshot. */
@Mojo(name = "run", requiresProject = false, threadSafe = true)
public final class RunMojo extends ServingMojo {
  @Override
  void run() throws IOException, InterruptedException {
    startInBuild();
    getLog().info("Press Ctrl-C to stop it");
    new CountDownLatch(1).await();
  }
}
