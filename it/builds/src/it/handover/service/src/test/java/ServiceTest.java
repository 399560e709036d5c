import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.EmbeddedZkStore;
import org.junit.jupiter.api.Test;

@EmbeddedZkStore(seed = "mvn:com.example.handover:migration:1.0")
class ServiceTest {
  @Test
  void startsFromTheMigratedTree(ZkStore store) {
    assertEquals("2", store.tree().get("/app/schema").text());
  }
}
