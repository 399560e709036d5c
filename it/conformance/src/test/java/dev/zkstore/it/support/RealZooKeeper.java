package dev.zkstore.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A real standalone ZooKeeper server, forked, on loopback. */
public final class RealZooKeeper implements AutoCloseable {
  /** The release that zkstore must match. */
  public static final String REFERENCE = "3.9.6";

  /** Settings that ZooKeeper reads from zoo.cfg alone; it takes the rest as system properties. */
  private static final Set<String> FILE_SETTINGS =
      Set.of(
          "tickTime",
          "minSessionTimeout",
          "maxSessionTimeout",
          "maxClientCnxns",
          "dataLogDir",
          "clientPortAddress",
          "secureClientPort",
          "secureClientPortAddress",
          "reconfigEnabled",
          "autopurge.snapRetainCount",
          "autopurge.purgeInterval");

  private final ProcessBuilder command;
  private final Path scratch;
  private final Path dataDir;
  private final int port;
  private @Nullable Process process;

  /** Describes a server. Unless set otherwise it never syncs and answers all four-letter words. */
  public static final class Builder {
    private final String version;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<String> options = new ArrayList<>();
    private @Nullable Path dataDir;
    private int port;

    private Builder(String version) {
      this.version = version;
      set("forceSync", "no").set("preAllocSize", "64").set("4lw.commands.whitelist", "*");
      set("maxClientCnxns", "0").set("clientPortAddress", "127.0.0.1");
    }

    /** The folder that holds, or will hold, {@code version-2}. By default a temporary one. */
    public Builder dataDir(Path directory) {
      dataDir = directory.toAbsolutePath();
      return this;
    }

    public Builder port(int number) {
      port = number;
      return this;
    }

    /** Any setting by its name without {@code zookeeper.}, wherever ZooKeeper reads it from. */
    public Builder set(String name, String value) {
      settings.put(name, value);
      return this;
    }

    public Builder jvmOption(String option) {
      options.add(option);
      return this;
    }

    /** The JVM options, with the settings that ZooKeeper takes as system properties. */
    public List<String> jvmOptions() {
      List<String> all = new ArrayList<>();
      settings.forEach(
          (name, value) -> {
            if (!FILE_SETTINGS.contains(name)) {
              boolean bare = name.startsWith("jute.") || name.startsWith("znode.");
              all.add("-D" + (bare ? "" : "zookeeper.") + name + "=" + value);
            }
          });
      all.addAll(options);
      return all;
    }

    /** Writes the other settings as a zoo.cfg. */
    public void writeConfig(Path config, Path data, int clientPort) throws IOException {
      Properties file = new Properties();
      file.putAll(settings);
      file.keySet().retainAll(FILE_SETTINGS);
      file.setProperty("dataDir", data.toString());
      file.setProperty("clientPort", Integer.toString(clientPort));
      try (Writer out = Files.newBufferedWriter(config)) {
        file.store(out, null);
      }
    }

    /**
     * Returns once the server serves.
     *
     * @throws Exited if it ends first, as when it refuses its files
     */
    public RealZooKeeper start() {
      RealZooKeeper server;
      try {
        server = new RealZooKeeper(this);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      try {
        server.restart();
        return server;
      } catch (RuntimeException | Error e) {
        server.close();
        throw e;
      }
    }
  }

  /** The server ended before it served. The message holds its output. */
  public static final class Exited extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Exited(int status, String output) {
      super("ZooKeeper exited with status " + status + ":\n" + output);
    }
  }

  public static Builder builder() {
    return builder(REFERENCE);
  }

  public static Builder builder(String version) {
    return new Builder(version);
  }

  private RealZooKeeper(Builder builder) throws IOException {
    String classPath = Jvm.zooKeeperClassPath(builder.version);
    scratch = Files.createTempDirectory("real-zookeeper");
    dataDir = builder.dataDir != null ? builder.dataDir : scratch.resolve("data");
    port = builder.port != 0 ? builder.port : Ports.free();
    Path config = scratch.resolve("zoo.cfg");
    builder.writeConfig(config, dataDir, port);
    String main = "org.apache.zookeeper.server.ZooKeeperServerMain";
    command =
        Jvm.command(classPath, builder.jvmOptions(), main, config.toString())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(scratch.resolve("output").toFile()));
  }

  public int port() {
    return port;
  }

  public String connectString() {
    return "127.0.0.1:" + port;
  }

  /** The folder that holds {@code version-2}. */
  public Path dataDir() {
    return dataDir;
  }

  /** All that the server has logged, at level INFO and above, over all its runs. */
  public String output() {
    try {
      return new String(Files.readAllBytes(scratch.resolve("output")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills the server. Every acknowledged write is in its files. */
  public void stop() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
      process = null;
    }
  }

  /** Stops the server if it runs, and starts it on the same port and files. */
  public void restart() {
    stop();
    Process started;
    try {
      started = command.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    process = started;
    Await.until("ZooKeeper to serve on port " + port, () -> !started.isAlive() || serves());
    if (!started.isAlive()) {
      throw new Exited(started.exitValue(), output());
    }
  }

  private boolean serves() throws IOException {
    try (RawClient probe = RawClient.connect(port)) {
      // A server that is still starting may take the connection and never answer or close it.
      probe.socket().setSoTimeout(3000);
      probe.write("srvr".getBytes(UTF_8));
      return new String(probe.socket().getInputStream().readAllBytes(), UTF_8).contains("Mode: ");
    }
  }

  /** Stops the server and removes what was temporary. A named data directory stays. */
  @Override
  public void close() {
    stop();
    FileUtils.deleteQuietly(scratch.toFile());
  }
}
