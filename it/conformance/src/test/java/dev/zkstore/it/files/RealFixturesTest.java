package dev.zkstore.it.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.zkstore.Artifacts;
import dev.zkstore.ZkStore;
import dev.zkstore.it.clients.JavaClient;
import dev.zkstore.it.support.RealZooKeeper;
import dev.zkstore.model.Tree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.curator.framework.CuratorFramework;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealFixturesTest {
  @ParameterizedTest
  @ValueSource(strings = {"quorum-leader-3.9.6", "quorum-rejoined-3.9.6"})
  void seedFromAnEnsembleKeepsCuratorOnOurAddress(String name) throws Exception {
    Tree original;
    try (Artifacts files = Artifacts.open(fixture(name))) {
      original = files.tree();
    }
    assertThat(original.get("/zookeeper/config").text()).contains("server.1=");
    List<String> ephemerals =
        original.sessions().stream().flatMap(session -> session.ephemerals().stream()).toList();
    assertThat(ephemerals).isNotEmpty();

    try (ZkStore store = ZkStore.builder().seed(fixture(name)).start()) {
      // First with a client that follows no address, so that a failure contacts no other server.
      try (JavaClient plain = JavaClient.connect(store.connectString())) {
        assertThat(plain.text("/zookeeper/config")).isEmpty();
        for (String path : ephemerals) {
          assertThat(plain.zk.exists(path, false)).as(path).isNull();
        }
      }
      try (CuratorFramework curator = JavaClient.curator(store.connectString())) {
        curator.start();
        curator.create().forPath("/before");
        store.restart();
        curator.create().forPath("/after");
        assertThat(curator.getZookeeperClient().getCurrentConnectionString())
            .isEqualTo(store.connectString());
        assertThat(store.tree().children("/")).contains("before", "after");
      }
    }
  }

  /** A mismatch does not stop a boot, so the other tests depend on seeing this warning. */
  @Test
  void digestMismatchShowsAmongTheWarnings(@TempDir Path copy) throws Exception {
    FileUtils.copyDirectory(fixture("digest-race-3.7.2").toFile(), copy.toFile());
    try (RealZooKeeper real = Served.real(RealZooKeeper.REFERENCE, copy).start()) {
      assertThat(Served.warnings(real)).anyMatch(line -> line.toLowerCase().contains("digest"));
    }
  }

  private static Path fixture(String name) {
    Path fixture = Path.of(System.getProperty("fixtures.directory", "absent"), name);
    assumeTrue(Files.isDirectory(fixture), "needs the fixtures");
    return fixture;
  }
}
