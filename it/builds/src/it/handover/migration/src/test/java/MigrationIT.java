import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;

/** Knows only an address, as the tests of an existing project do. */
class MigrationIT {
  @Test
  void raisesTheSchema() throws Exception {
    try (var client = new ZooKeeper(System.getProperty("zookeeper.address"), 30_000, event -> {})) {
      assertEquals(1, client.setData("/app/schema", "2".getBytes(UTF_8), 0).getVersion());
    }
  }
}
