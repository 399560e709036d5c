package dev.zkstore.it.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.clients.JavaClient;
import dev.zkstore.it.support.RealZooKeeper;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.zookeeper.data.Stat;

/** What a server shows to the real Java client. */
final class Served {
  /** No container or TTL node is reaped within a test, unless the test moves the clock. */
  static final Map<String, String> SETTINGS =
      Map.of(
          "extendedTypesEnabled", "true",
          "znode.container.checkIntervalMs", "3600000",
          "maxSessionTimeout", Integer.toString(JavaClient.LONG_SESSION));

  private static final Pattern WARNING = Pattern.compile("] (WARN|ERROR) ");
  private static final Pattern ABOUT_CONNECTIONS =
      Pattern.compile("(WARN|ERROR) \\S+\\.(NIOServerCnxn|ServerCnxn|ServerCnxnFactory) ");

  /** ZooKeeper trips over closing a client that comes before it has begun to read its files. */
  private static final Pattern CLIENT_DURING_BOOT =
      Pattern.compile(
          ".*WorkerService - Unexpected exception\\R.*ZKDatabase\\.removeCnxn.*is null");

  private Served() {}

  /** Each path's stat, ACL and data. */
  static Map<String, String> tree(String address) throws Exception {
    Map<String, String> nodes = new TreeMap<>();
    try (JavaClient client = JavaClient.connect(address)) {
      client.zk.addAuthInfo("digest", Workload.LOGIN);
      for (Deque<String> left = new ArrayDeque<>(List.of("/")); !left.isEmpty(); ) {
        String path = left.pop();
        Stat stat = new Stat();
        String data = Arrays.toString(client.zk.getData(path, false, stat));
        nodes.put(path, stat + " " + client.zk.getACL(path, null) + " " + data);
        if (stat.getNumChildren() > 0) {
          String parent = path.equals("/") ? path : path + "/";
          client.zk.getChildren(path, false).forEach(name -> left.push(parent + name));
        }
      }
    }
    return nodes;
  }

  static RealZooKeeper.Builder real(String version, Path directory) {
    RealZooKeeper.Builder builder = RealZooKeeper.builder(version).dataDir(directory);
    SETTINGS.forEach(builder::set);
    return builder;
  }

  /** Every warning and error that the server logged, but for those about connections. */
  static List<String> warnings(RealZooKeeper server) {
    return CLIENT_DURING_BOOT
        .matcher(server.output())
        .replaceAll("")
        .lines()
        .filter(WARNING.asPredicate().and(ABOUT_CONNECTIONS.asPredicate().negate()))
        .toList();
  }

  /** That release boots from the directory without a warning, and serves exactly this tree. */
  static void assertBoots(String version, Path directory, Map<String, String> expected)
      throws Exception {
    try (RealZooKeeper real = real(version, directory).start()) {
      assertThat(tree(real.connectString()).entrySet())
          .containsExactlyElementsOf(expected.entrySet());
      assertThat(warnings(real)).isEmpty();
    }
  }
}
