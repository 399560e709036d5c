package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.Engine;
import dev.zkstore.internal.build.BuildFolders;
import dev.zkstore.internal.build.MavenSeeds;
import dev.zkstore.internal.build.MavenSeeds.Coordinates;
import dev.zkstore.internal.engine.apache.ZooKeeperClassPath;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Resolves what JUnit tests need and cannot resolve themselves: real ZooKeeper, for the engine
 * {@code apache}, and the module's zip dependencies, for {@code mvn:} seeds. It runs before
 * Surefire, and leaves the paths in {@code target/zkstore}, where the extension finds them.
 */
@Mojo(
    name = "prepare",
    defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
    requiresDependencyCollection = ResolutionScope.TEST,
    threadSafe = true)
public final class PrepareMojo extends ZkStoreMojo {
  /**
   * The ZooKeeper releases that tests name, from 3.6 to 3.9. The one that {@code -Dzkstore.engine}
   * names is resolved as well. If none is listed here, the default release is resolved where that
   * is possible; a build that cannot get it, and does not use it, passes.
   */
  @Parameter(property = "zkstore.zookeeperVersions")
  private List<String> zookeeperVersions = List.of();

  @Inject private Repositories repositories;

  @Override
  List<String> testSkippingFlags() {
    return List.of("skipTests", "maven.test.skip");
  }

  @Override
  void run() throws IOException {
    Set<String> versions = new LinkedHashSet<>(zookeeperVersions);
    if (switchedEngine() instanceof Engine.Apache apache) {
      versions.add(ZooKeeperClassPath.version(apache));
    }
    for (String version : versions) {
      about("zookeeperVersions", version, () -> prepare(version));
    }
    String fallback = ZooKeeperClassPath.DEFAULT_VERSION;
    if (zookeeperVersions.isEmpty() && !versions.contains(fallback)) {
      try {
        prepare(fallback);
        versions.add(fallback);
      } catch (ZkStoreException e) {
        ZooKeeperClassPath.forget(BuildFolders.root(buildDirectory()), fallback);
        getLog().info(e.getMessage() + ". Only the engine apache needs it");
      }
    }
    Map<Coordinates, Path> zips = new HashMap<>();
    // Unlike the POM's entries, these have the one version that Maven chose from a range.
    for (Artifact zip : project.getArtifacts()) {
      if (zip.getType().equals("zip")
          && zip.hasClassifier()
          && !Artifact.SCOPE_SYSTEM.equals(zip.getScope())) {
        Coordinates exact = coordinates(zip, zip.getVersion());
        Path file = about("dependency", exact, () -> repositories.zip(exact, getLog()));
        zips.put(exact, file);
        zips.put(coordinates(zip, zip.getBaseVersion()), file);
      }
    }
    MavenSeeds.publish(zips, buildDirectory());
    getLog()
        .info(
            "Prepared ZooKeeper %s and %d zip dependencies"
                .formatted(versions, Set.copyOf(zips.values()).size()));
  }

  private Path prepare(String version) {
    List<Path> jars =
        repositories.zooKeeper(ZooKeeperClassPath.version(Engine.apache().version(version)));
    return ZooKeeperClassPath.write(BuildFolders.root(buildDirectory()), version, jars);
  }

  private static Coordinates coordinates(Artifact zip, String version) {
    return new Coordinates(zip.getGroupId(), zip.getArtifactId(), version, zip.getClassifier());
  }
}
