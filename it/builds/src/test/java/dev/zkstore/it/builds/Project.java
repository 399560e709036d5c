package dev.zkstore.it.builds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A fresh copy of a project under {@code target/scripts}, and the Maven that builds it. */
record Project(Path base, Path mavenHome) {
  /** The plugin's coordinates, for where there is no POM to name it. */
  static final String PLUGIN =
      "dev.zkstore:zkstore-maven-plugin:" + System.getProperty("builds.version");

  static Project empty(String name) throws IOException {
    Path base = Path.of("target/scripts", name).toAbsolutePath();
    FileUtils.deleteDirectory(base.toFile());
    // Without it, Maven would take this repository's root for the project's.
    Files.createDirectories(base.resolve(".mvn"));
    Files.writeString(
        base.resolve("settings.xml"),
        Files.readString(Path.of("src/it/settings.xml"))
            .replace(
                "@localRepositoryUrl@",
                Path.of(System.getProperty("localRepository")).toUri().toString()));
    return new Project(base, Path.of(System.getProperty("builds.maven")));
  }

  static Project copyOf(String source, String name) throws IOException {
    Project project = empty(name);
    FileUtils.copyDirectory(Path.of(source).toFile(), project.base.toFile());
    return project;
  }

  Project builtBy(String homeProperty) {
    return new Project(base, Path.of(System.getProperty(homeProperty)));
  }

  Path storeDirectory() {
    return base.resolve("target/zkstore/default");
  }

  Path stateDirectory() {
    return base.resolve("state");
  }

  /** Starts Maven and returns at once. */
  Build start(String... arguments) throws IOException {
    String jvm = System.getProperty("builds.jvm");
    List<String> command = new ArrayList<>();
    command.addAll(List.of(mavenHome.resolve("bin/mvn").toString(), "-B", "-ntp"));
    command.addAll(List.of("-s", "settings.xml", "-DargLine=" + jvm));
    Path userSettings = Path.of(System.getProperty("user.home"), ".m2/settings.xml");
    if (Files.exists(userSettings)) {
      command.addAll(List.of("-gs", userSettings.toString()));
    }
    command.add("-Dmaven.repo.local=" + System.getProperty("builds.repository"));
    command.add("-Dzkstore.stateDirectory=" + stateDirectory());
    command.addAll(List.of(arguments));
    Path log = Files.createTempFile(base, "build", ".log");
    ProcessBuilder maven =
        new ProcessBuilder(command)
            .directory(base.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    maven.environment().keySet().removeIf(name -> name.startsWith("MAVEN_"));
    maven.environment().put("MAVEN_OPTS", jvm);
    maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return new Build(maven.start(), log);
  }

  /** Runs Maven, which must succeed, and returns its output. */
  String run(String... arguments) throws IOException, InterruptedException {
    try (Build build = start(arguments)) {
      return build.awaitSuccess();
    }
  }

  /** Runs Maven, which must fail, and returns its output. */
  String fail(String... arguments) throws IOException, InterruptedException {
    try (Build build = start(arguments)) {
      return build.awaitFailure();
    }
  }
}
