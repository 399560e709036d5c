package dev.zkstore.internal.maven;

import dev.zkstore.internal.build.BuildFolders;
import dev.zkstore.internal.build.MavenSeeds;
import dev.zkstore.internal.build.StoreZip;
import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.tools.Input;
import java.io.IOException;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProjectHelper;
import org.jspecify.annotations.Nullable;

/**
 * Zips a stopped store's snapshots and logs, and attaches the zip to the module. Another build can
 * then start from {@code mvn:GROUP:ARTIFACT:VERSION}. <b>The zip holds the seed's data, and {@code
 * mvn deploy} publishes it.</b>
 */
@Mojo(name = "attach", defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST, threadSafe = true)
public final class AttachMojo extends StoreMojo {
  /** The zip's classifier. The default is {@code zkstore}, or {@code zkstore-ID} for another id. */
  @Parameter(property = "zkstore.classifier")
  private @Nullable String classifier;

  /** Attaches the final snapshot alone, without the starting snapshot and the logs. */
  @Parameter(property = "zkstore.snapshotOnly", defaultValue = "false")
  private boolean snapshotOnly;

  @Inject private MavenProjectHelper helper;

  @Override
  void run() throws IOException {
    String name = classifier();
    Path directory = directory();
    if (runningAt().isPresent()) {
      throw Blame.on("id", id, "that store is still running. Put stop before attach");
    }
    if (files().isEmpty()) {
      throw Blame.on("id", id, "no such store has run. Put start and stop before attach");
    }
    Path zip = buildDirectory().resolve(project.getBuild().getFinalName() + "-" + name + ".zip");
    StoreZip.write(directory, snapshotOnly, zip);
    try (Input input = new Input(directory, null, messages())) {
      input.sayWhatIsLeftOutOf("the zip");
    }
    helper.attachArtifact(project, "zip", name, zip.toFile());
    getLog().info("Attached " + zip + ", made from the files kept in " + directory);
  }

  private String classifier() {
    if (classifier == null) {
      return MavenSeeds.DEFAULT_CLASSIFIER + (id.equals(BuildFolders.DEFAULT_ID) ? "" : "-" + id);
    }
    if (!classifier.matches("\\w[\\w.-]*")) {
      throw Blame.on("classifier", classifier, "use letters, digits, dots, - and _");
    }
    return classifier;
  }
}
