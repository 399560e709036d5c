package dev.zkstore.internal.engine.apache;

import dev.zkstore.Engine;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** What a ZooKeeper release needs from Maven, and the file in which {@code prepare} leaves it. */
public final class ZooKeeperClassPath {
  /** The release that is resolved when the engine names none. */
  public static final String DEFAULT_VERSION = "3.9.6";

  /** Groups whose artifacts are left out of ZooKeeper's own dependencies: its logging back ends. */
  public static final List<String> EXCLUDED_GROUPS =
      List.of("ch.qos.logback", "org.slf4j", "log4j", "ch.qos.reload4j");

  static final String METRICS = "io.dropwizard.metrics:metrics-core:4.1.12.1";
  static final String SNAPPY = "org.xerial.snappy:snappy-java:1.1.10.8";
  static final String SLF4J_API = "org.slf4j:slf4j-api:2.0.17";
  static final String SLF4J_SIMPLE = "org.slf4j:slf4j-simple:2.0.17";

  private ZooKeeperClassPath() {}

  /** The release to resolve for this engine. */
  public static String version(Engine.Apache engine) {
    return engine.version().orElse(DEFAULT_VERSION);
  }

  /** The direct dependencies of a server, as {@code group:artifact:version}. */
  public static List<String> coordinates(String version) {
    return List.of(
        "org.apache.zookeeper:zookeeper:" + version, METRICS, SNAPPY, SLF4J_API, SLF4J_SIMPLE);
  }

  /** The jars of an unpacked release, or of any folder that holds them. */
  public static List<Path> installedIn(Path home) {
    List<Path> jars =
        Stream.of(home, home.resolve("lib"))
            .filter(Files::isDirectory)
            .flatMap(folder -> DataFiles.list(folder).stream())
            .filter(file -> file.toString().endsWith(".jar"))
            .toList();
    if (jars.stream().noneMatch(jar -> jar.getFileName().toString().startsWith("zookeeper"))) {
      throw Problems.of(
          "%s has no zookeeper jar, nor has its lib. Name an unpacked binary release",
          Texts.quote(home.toString()));
    }
    return jars;
  }

  /**
   * Leaves a resolved class path for the extension, one entry a line.
   *
   * @param root the folder of all stores, {@code target/zkstore}
   * @return the file
   */
  public static Path write(Path root, String version, List<Path> jars) {
    Path file = file(root, version);
    OutputFile.at(file)
        .writeText(
            out -> IOUtils.writeLines(jars.stream().map(Path::toAbsolutePath).toList(), "\n", out));
    return file;
  }

  /** Removes what an earlier build left, whose jars may be gone. */
  public static void forget(Path root, String version) throws IOException {
    Files.deleteIfExists(file(root, version));
  }

  /**
   * Gives an apache engine the class path that {@code prepare} left under {@code root} for its
   * version. Any other engine, one with a class path, and one that was not prepared stay as they
   * are.
   */
  public static Engine prepared(Engine engine, Path root) {
    if (!(engine instanceof Engine.Apache apache) || !apache.classPath().isEmpty()) {
      return engine;
    }
    Path file = file(root, version(apache));
    try {
      return Files.exists(file)
          ? apache.classPath(Files.readAllLines(file).stream().map(Path::of).toList())
          : engine;
    } catch (IOException e) {
      throw Problems.of("Cannot read %s: %s", file, e);
    }
  }

  private static Path file(Path root, String version) {
    return root.resolve("zookeeper-" + version + ".classpath");
  }
}
