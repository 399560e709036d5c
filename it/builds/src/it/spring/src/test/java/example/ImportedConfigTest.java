package example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.Scope;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;

@SpringBootTest(properties = "spring.config.import=zookeeper:")
@DirtiesContext
@EmbeddedZkStore(
    seed = "classpath:shop.yaml",
    scope = Scope.CLASS,
    systemProperty = "spring.cloud.zookeeper.connect-string")
class ImportedConfigTest {
  @Test
  void importsTheSeededConfiguration(@Autowired Shop shop) {
    assertThat(shop.currency()).isEqualTo("EUR");
  }
}
