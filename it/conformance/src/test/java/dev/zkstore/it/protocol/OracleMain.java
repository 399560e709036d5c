package dev.zkstore.it.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.server.ServerConfig;
import org.apache.zookeeper.server.ZooKeeperServerMain;

/**
 * The forked half of {@link Oracle}. A line of input names a zoo.cfg to boot, the next line stops
 * that server, and each is answered when it is done.
 */
public final class OracleMain extends ZooKeeperServerMain {
  private final CompletableFuture<Void> started = new CompletableFuture<>();

  private OracleMain() {}

  public static void main(String[] args) {
    try (BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String file = commands.readLine(); file != null; file = commands.readLine()) {
        ServerConfig config = new ServerConfig();
        config.parse(file);
        OracleMain server = new OracleMain();
        Thread thread = new Thread(() -> server.serve(config));
        thread.start();
        server.started.join();
        System.out.println("started");
        commands.readLine();
        server.close();
        thread.join();
        System.out.println("stopped");
      }
    } catch (Exception e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private void serve(ServerConfig config) {
    try {
      runFromConfig(config);
    } catch (Exception | Error e) {
      started.completeExceptionally(e);
    }
  }

  @Override
  protected void serverStarted() {
    started.complete(null);
  }
}
