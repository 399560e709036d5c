package dev.zkstore.internal.engine.apache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.zkstore.Engine;
import dev.zkstore.internal.text.Problems;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The members' class path, checked before any is forked.
 *
 * @param version the ZooKeeper release on it
 * @param serverJar the entry that holds the server
 * @param hasAdminServer whether Jetty and Jackson are on it
 */
record ServerClassPath(List<Path> entries, String version, URL serverJar, boolean hasAdminServer) {
  private static final String SERVER = "org/apache/zookeeper/server/quorum/QuorumPeerMain.class";
  private static final Pattern PROPERTY = Pattern.compile("zookeeper\\.([\\w.-]+)");

  static ServerClassPath of(Engine.Apache engine, ClassLoader testLoader) {
    List<Path> named = new ArrayList<>(engine.classPath());
    named.addAll(engine.jars());
    for (Path entry : named) {
      if (!Files.exists(entry)) {
        throw Problems.of(
            "The apache engine's class path entry %s does not exist", entry.toAbsolutePath());
      }
    }
    Set<Path> entries = new LinkedHashSet<>();
    String where = engine.classPath().isEmpty() ? "The test class path" : "The given class path";
    try {
      if (engine.classPath().isEmpty()) {
        entries.addAll(testClassPath(testLoader));
      }
      named.forEach(entry -> entries.add(entry.toAbsolutePath()));
      return check(List.copyOf(entries), engine, where);
    } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
      throw Problems.of("%s cannot be searched for ZooKeeper: %s", where, e);
    }
  }

  private static List<Path> testClassPath(ClassLoader testLoader) throws URISyntaxException {
    List<Path> entries = new ArrayList<>();
    for (ClassLoader loader = testLoader; loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader urls) {
        for (URL url : urls.getURLs()) {
          if (url.getProtocol().equals("file")) {
            entries.add(Path.of(url.toURI()));
          }
        }
      } else if (loader == ClassLoader.getSystemClassLoader()) {
        Pattern.compile(File.pathSeparator)
            .splitAsStream(ManagementFactory.getRuntimeMXBean().getClassPath())
            .forEach(entry -> entries.add(Path.of(entry).toAbsolutePath()));
        entries.addAll(modulePath());
      }
    }
    return entries;
  }

  /** In a project with a {@code module-info.java}, build tools put its dependencies there. */
  private static List<Path> modulePath() {
    Path[] named =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("jdk.module.path", ""))
            .filter(entry -> !entry.isEmpty())
            .map(Path::of)
            .toArray(Path[]::new);
    return ModuleFinder.of(named).findAll().stream()
        .flatMap(module -> module.location().stream())
        .map(Path::of)
        .sorted()
        .toList();
  }

  private static ServerClassPath check(List<Path> entries, Engine.Apache engine, String where)
      throws IOException, ReflectiveOperationException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : entries) {
      urls.add(entry.toUri().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
      List<String> missing = new ArrayList<>();
      String zooKeeper = ZooKeeperClassPath.coordinates(ZooKeeperClassPath.version(engine)).get(0);
      need(loader, missing, zooKeeper, SERVER);
      need(loader, missing, ZooKeeperClassPath.METRICS, "com/codahale/metrics/Reservoir.class");
      need(loader, missing, ZooKeeperClassPath.SNAPPY, "org/xerial/snappy/Snappy.class");
      need(
          loader,
          missing,
          // With the older API that ZooKeeper 3.8 brings, this back end alone would log nothing.
          ZooKeeperClassPath.SLF4J_API + ", " + ZooKeeperClassPath.SLF4J_SIMPLE,
          "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
          "org/slf4j/impl/StaticLoggerBinder.class");
      if (!missing.isEmpty()) {
        throw Problems.of(
            "%s lacks what a ZooKeeper server needs. Bind the goal zkstore:prepare and run it online once, or add these test dependencies: %s",
            where, String.join(", ", missing));
      }
      Class<?> info = loader.loadClass("org.apache.zookeeper.version.Info");
      String found =
          info.getField("MAJOR").get(null)
              + "."
              + info.getField("MINOR").get(null)
              + "."
              + info.getField("MICRO").get(null);
      boolean fits =
          engine
              .version()
              .map(wanted -> wanted.equals(found) || wanted.startsWith(found + "-"))
              .orElse(found.matches("3\\.[6-9]\\..*"));
      if (!fits) {
        throw Problems.of(
            "%s holds ZooKeeper %s, but the engine needs %s. Bind the goal zkstore:prepare for that version, or depend on %s",
            where, found, engine.version().orElse("3.6 to 3.9"), zooKeeper);
      }
      URL jar = info.getProtectionDomain().getCodeSource().getLocation();
      boolean admin =
          loader.findResource("org/eclipse/jetty/servlet/ServletHolder.class") != null
              && loader.findResource("com/fasterxml/jackson/databind/ObjectMapper.class") != null;
      return new ServerClassPath(entries, found, jar, admin);
    }
  }

  private static void need(
      URLClassLoader loader, List<String> missing, String artifact, String... anyOf) {
    if (Arrays.stream(anyOf).allMatch(resource -> loader.findResource(resource) == null)) {
      missing.add(artifact);
    }
  }

  /**
   * Every {@code zookeeper.NAME} that this release's classes mention, without the prefix. ZooKeeper
   * has no list of its settings, and ignores a mistyped one.
   */
  Set<String> mentionedProperties() {
    Set<String> names = new TreeSet<>();
    try (ZipFile jar = new ZipFile(new File(URI.create(serverJar.toString())))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith("org/apache/zookeeper/")) {
          try (InputStream in = jar.getInputStream(entry)) {
            PROPERTY
                .matcher(new String(in.readAllBytes(), ISO_8859_1))
                .results()
                .forEach(match -> names.add(match.group(1)));
          }
        }
      }
    } catch (IOException e) {
      throw Problems.of("Cannot read %s: %s", serverJar, e);
    }
    return names;
  }
}
