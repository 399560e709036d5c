package dev.zkstore.it.faults;

import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Jvm;
import dev.zkstore.it.support.Ports;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.it.support.RealZooKeeper;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/** One real member of an ensemble of two, whose peer never answers, in read-only mode. */
final class LonelyMember implements AutoCloseable {
  private final int port = Ports.free();
  private final ServerSocket silentPeer = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Process process;

  LonelyMember(Path dataDir) throws IOException {
    Properties settings = new Properties();
    settings.setProperty("dataDir", dataDir.toString());
    settings.setProperty("clientPortAddress", "127.0.0.1");
    settings.setProperty("clientPort", Integer.toString(port));
    settings.setProperty("tickTime", "2000");
    settings.setProperty("initLimit", "10");
    settings.setProperty("syncLimit", "5");
    settings.setProperty("localSessionsEnabled", "true");
    settings.setProperty("4lw.commands.whitelist", "*");
    settings.setProperty("server.1", "127.0.0.1:" + Ports.free() + ":" + Ports.free());
    settings.setProperty("server.2", "127.0.0.1:" + Ports.free() + ":" + silentPeer.getLocalPort());
    Path config = dataDir.resolve("zoo.cfg");
    try (Writer out = Files.newBufferedWriter(config)) {
      settings.store(out, null);
    }
    Files.writeString(dataDir.resolve("myid"), "1");
    Path output = dataDir.resolve("output");
    process =
        Jvm.command(
                Jvm.zooKeeperClassPath(RealZooKeeper.REFERENCE),
                List.of("-Dreadonlymode.enabled=true"),
                "org.apache.zookeeper.server.quorum.QuorumPeerMain",
                config.toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      Await.value(
          "read-only mode",
          () -> Files.readString(output),
          text -> text.contains("Read-only server started"));
      Await.until("it to serve", () -> RawClient.word(port, "srvr").contains("Mode: "));
    } catch (AssertionError e) {
      close();
      throw e;
    }
  }

  int port() {
    return port;
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    silentPeer.close();
  }
}
