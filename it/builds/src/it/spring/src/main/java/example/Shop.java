package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.curator.framework.CuratorFramework;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** An application that reads its configuration from ZooKeeper, and writes orders there. */
@SpringBootApplication
public class Shop {
  private final CuratorFramework curator;
  private final String currency;

  Shop(CuratorFramework curator, @Value("${shop.currency:USD}") String currency) {
    this.curator = curator;
    this.currency = currency;
  }

  String currency() {
    return currency;
  }

  void order(String id, int price) throws Exception {
    curator.create().forPath("/orders/" + id, (price + " " + currency).getBytes(UTF_8));
  }
}
