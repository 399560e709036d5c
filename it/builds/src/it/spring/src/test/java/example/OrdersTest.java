package example;

import static dev.zkstore.assertj.ZkAssertions.assertThat;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.Check;
import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.Scope;
import dev.zkstore.junit.ZkConnectString;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest(properties = "spring.cloud.zookeeper.config.enabled=false")
@DirtiesContext
@EmbeddedZkStore(nodes = "/orders=", scope = Scope.CLASS, openSessions = Check.FAIL)
class OrdersTest {
  @ZkConnectString static String address;

  @Autowired Shop shop;

  @DynamicPropertySource
  static void zooKeeper(DynamicPropertyRegistry properties) {
    properties.add("spring.cloud.zookeeper.connect-string", () -> address);
  }

  @Test
  void storesAnOrder(ZkStore store) throws Exception {
    shop.order("a1", 20);

    assertThat(store).hasData("/orders/a1", "20 USD");
  }
}
