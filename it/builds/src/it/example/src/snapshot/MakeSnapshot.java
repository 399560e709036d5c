import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.billing.BillingService;
import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.TreeMap;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Runs the service on real ZooKeeper, and has that write a snapshot while the latch is held. */
public final class MakeSnapshot {
  private static final Map<String, String> NODES =
      new TreeMap<>(
          Map.of(
              "/billing/config/prefix", "INV-",
              "/billing/last-invoice", "1039",
              "/billing/closed-month", "2026-08"));

  public static void main(String[] arguments) throws Exception {
    File data = Files.createTempDirectory(Path.of("target"), "zookeeper").toFile();
    ZooKeeperServer server = new ZooKeeperServer(data, data, 2000);
    ServerCnxnFactory listener =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 10);
    listener.startup(server);
    String address = "localhost:" + listener.getLocalPort();
    try (CuratorFramework admin = CuratorFrameworkFactory.newClient(address, new RetryOneTime(1))) {
      admin.start();
      for (Map.Entry<String, String> node : NODES.entrySet()) {
        admin
            .create()
            .creatingParentsIfNeeded()
            .forPath(node.getKey(), node.getValue().getBytes(UTF_8));
      }
    }
    try (BillingService leader = new BillingService(address, "production-1")) {
      leader.closeMonth("2026-09");
      leader.issueInvoice();
      leader.issueInvoice();
      server.takeSnapshot();
      Files.copy(
          server.getTxnLogFactory().findMostRecentSnapshot().toPath(),
          Path.of(arguments[0]),
          StandardCopyOption.REPLACE_EXISTING);
    } finally {
      listener.shutdown();
    }
  }
}
