package dev.zkstore.internal.maven;

import dev.zkstore.internal.build.MavenSeeds.Coordinates;
import dev.zkstore.internal.engine.apache.ZooKeeperClassPath;
import dev.zkstore.model.ZkStoreException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Resolves from the reactor and the module's repositories, and only when a goal needs to. */
record Repositories(
    RepositorySystem system,
    ProjectDependenciesResolver dependencies,
    MavenSession build,
    MavenProject project) {
  @Inject
  Repositories {}

  Path zip(Coordinates zip, Log log) {
    RepositorySystemSession session = build.getRepositorySession();
    ArtifactRequest request =
        new ArtifactRequest(
            new DefaultArtifact(
                zip.group(), zip.artifact(), zip.classifier(), "zip", zip.version()),
            project.getRemoteProjectRepositories(),
            null);
    try {
      Path file = system.resolveArtifact(session, request).getArtifact().getFile().toPath();
      warnIfNotFromReactor(zip, file, log);
      return file;
    } catch (ArtifactResolutionException e) {
      throw new ZkStoreException(
          ("There is no such zip in the reactor or the repositories. Check the coordinates, and"
                  + " install the module that attaches it with the classifier %s, or declare a"
                  + " dependency on that module so that it is built first%s")
              .formatted(zip.classifier(), session.isOffline() ? ". Maven is offline" : ""),
          e);
    }
  }

  private void warnIfNotFromReactor(Coordinates zip, Path file, Log log) {
    for (MavenProject module : build.getProjects()) {
      if (module.getGroupId().equals(zip.group())
          && module.getArtifactId().equals(zip.artifact())
          && module.getVersion().equals(zip.version())
          && module.getAttachedArtifacts().stream()
              .noneMatch(attached -> zip.classifier().equals(attached.getClassifier()))) {
        log.warn(
            ("%s has not been attached in this build, so the older %s is used. Declare a"
                    + " dependency on that module, and build at least to verify")
                .formatted(zip, file));
      }
    }
  }

  /** The class path of a real server. */
  List<Path> zooKeeper(String version) {
    RepositorySystemSession session = build.getRepositorySession();
    List<Exclusion> logging =
        ZooKeeperClassPath.EXCLUDED_GROUPS.stream()
            .map(group -> new Exclusion(group, "*", "*", "*"))
            .toList();
    CollectRequest wanted = new CollectRequest();
    wanted.setRepositories(project.getRemoteProjectRepositories());
    for (String coordinates : ZooKeeperClassPath.coordinates(version)) {
      wanted.addDependency(
          new Dependency(new DefaultArtifact(coordinates), "runtime", false, logging));
    }
    try {
      return system
          .resolveDependencies(session, new DependencyRequest(wanted, null))
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .toList();
    } catch (DependencyResolutionException e) {
      throw new ZkStoreException(
          "Cannot resolve ZooKeeper %s%s"
              .formatted(
                  version,
                  session.isOffline()
                      ? " offline. Run the build online once"
                      : ". Check that this release exists"),
          e);
    }
  }

  /** What a test would find on its class path, also before anything has been compiled. */
  List<File> testClassPath(boolean typed) {
    if (!build.getRequest().isProjectPresent()) {
      return List.of();
    }
    List<File> entries = new ArrayList<>();
    Stream<String> built =
        Stream.of(
            project.getBuild().getTestOutputDirectory(), project.getBuild().getOutputDirectory());
    Stream<String> sources =
        Stream.concat(project.getTestResources().stream(), project.getResources().stream())
            .map(resource -> resource.getDirectory());
    // A typed goal has copied no resources, so what is in target may be older than the sources.
    (typed ? Stream.concat(sources, built) : built)
        .map(project.getBasedir().toPath()::resolve)
        .map(Path::toFile)
        .filter(File::exists)
        .forEach(entries::add);
    try {
      dependencies
          .resolve(new DefaultDependencyResolutionRequest(project, build.getRepositorySession()))
          .getDependencies()
          .forEach(dependency -> entries.add(dependency.getArtifact().getFile()));
    } catch (org.apache.maven.project.DependencyResolutionException e) {
      throw new ZkStoreException("A classpath: seed needs the module's dependencies", e);
    }
    return entries;
  }
}
