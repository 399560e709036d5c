package dev.zkstore.it.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.it.support.Jvm;
import dev.zkstore.it.support.Ports;
import dev.zkstore.it.support.RealZooKeeper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * One forked JVM that boots real ZooKeeper servers, one at a time. A fresh server or a restart then
 * costs milliseconds, which shrinking needs.
 */
final class Oracle implements AutoCloseable {
  private final RealZooKeeper.Builder settings = RealZooKeeper.builder();
  private final Path scratch;
  private final Process process;
  private final BufferedReader answers;
  private final Writer commands;
  private final int securePort = Ports.free();

  /** Takes zkstore's settings, and gives them to ZooKeeper in the way that it wants them. */
  Oracle(Map<String, String> given, Path scratch) throws IOException {
    this.scratch = scratch;
    StringBuilder users = new StringBuilder();
    given.forEach(
        (name, value) -> {
          if (name.startsWith("sasl.user.")) {
            users.append(" user_%s=\"%s\"".formatted(name.substring(10), value));
          } else if (name.equals("secureClientPort")) {
            settings.set(name, Integer.toString(securePort));
            settings.set("secureClientPortAddress", "127.0.0.1");
            settings.set("serverCnxnFactory", "org.apache.zookeeper.server.NettyServerCnxnFactory");
          } else {
            settings.set(name, value);
          }
        });
    if (!users.isEmpty()) {
      String module = "org.apache.zookeeper.server.auth.DigestLoginModule";
      Path jaas = scratch.resolve("jaas.conf");
      Files.writeString(jaas, "Server { %s required%s; };".formatted(module, users));
      settings.jvmOption("-Djava.security.auth.login.config=" + jaas).set("fips-mode", "false");
    }
    settings.jvmOption("-Dorg.slf4j.simpleLogger.defaultLogLevel=off");
    String classPath = Jvm.zooKeeperClassPath(RealZooKeeper.REFERENCE);
    process =
        Jvm.command(classPath, settings.jvmOptions(), OracleMain.class.getName())
            .redirectError(scratch.resolve("errors").toFile())
            .start();
    answers = process.inputReader(UTF_8);
    commands = process.outputWriter(UTF_8);
  }

  Server start(Path dataDir) {
    Booted server = new Booted(dataDir);
    server.restart();
    return server;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void command(String line) {
    try {
      commands.write(line + "\n");
      commands.flush();
      if (answers.readLine() == null) {
        throw new IllegalStateException(
            "ZooKeeper ended: " + Files.readString(scratch.resolve("errors")));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Booted implements Server {
    private final int port = Ports.free();
    private final Path dataDir;
    private boolean running;

    Booted(Path dataDir) {
      this.dataDir = dataDir;
    }

    @Override
    public int port() {
      return port;
    }

    @Override
    public int securePort() {
      return securePort;
    }

    @Override
    public Path dataDir() {
      return dataDir;
    }

    @Override
    public void stop() {
      if (running) {
        running = false;
        command("stop");
      }
    }

    @Override
    public void restart() {
      stop();
      Path config = scratch.resolve("zoo.cfg");
      try {
        settings.writeConfig(config, dataDir, port);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      command(config.toString());
      running = true;
    }

    @Override
    public void close() {
      stop();
    }
  }
}
