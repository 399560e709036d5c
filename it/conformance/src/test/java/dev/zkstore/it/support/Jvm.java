package dev.zkstore.it.support;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Commands for lean forked JVMs that never outlive this one. */
public final class Jvm {
  /** The ZooKeeper releases that the build copies, oldest first. */
  public static final List<String> ZOOKEEPER_VERSIONS =
      List.of("3.4.12", "3.4.14", "3.5.10", "3.6.4", "3.7.2", "3.8.6", "3.9.6");

  private Jvm() {}

  /** That release's server, client and zkCli, with the libraries they need. */
  public static String zooKeeperClassPath(String version) {
    Path jars =
        Path.of(System.getProperty("conformance.jars", "target/zookeeper")).toAbsolutePath();
    if (!Files.isDirectory(jars.resolve(version))) {
      throw new IllegalStateException(
          "No ZooKeeper " + version + " in " + jars + "; the build copies " + ZOOKEEPER_VERSIONS);
    }
    String all = File.separator + "*";
    return jars.resolve(version) + all + File.pathSeparator + jars.resolve("lib") + all;
  }

  /** This JVM's own class path: the product, the tests and ZooKeeper 3.9.6. */
  public static String testClassPath() {
    return System.getProperty("java.class.path");
  }

  /** A command whose class path is the given one plus the test classes. */
  public static ProcessBuilder command(
      String classPath, List<String> options, String mainClass, String... args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms32m",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Dzookeeper.admin.enableServer=false",
            "-Dzookeeper.jmx.log4j.disable=true"));
    command.addAll(options);
    command.addAll(List.of("-cp", classPath + File.pathSeparator + testClasses()));
    command.addAll(
        List.of(Tethered.class.getName(), Long.toString(ProcessHandle.current().pid()), mainClass));
    command.addAll(List.of(args));
    return new ProcessBuilder(command);
  }

  private static Path testClasses() {
    try {
      return Path.of(Tethered.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
