package dev.zkstore.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealZooKeeperTest {
  @ParameterizedTest
  @ValueSource(strings = {"3.4.12", "3.4.14", "3.5.10", "3.6.4", "3.7.2", "3.8.6", "3.9.6"})
  void forksTheReleaseThatWasAskedFor(String version) {
    try (RealZooKeeper server = RealZooKeeper.builder(version).start();
        RawClient client = RawClient.connect(server.port())) {
      client.open(30_000);
      assertThat(client.create("/a", null, 0).in().string()).isEqualTo("/a");
      assertThat(RawClient.word(server.port(), "srvr")).contains("version: " + version);
    }
  }
}
