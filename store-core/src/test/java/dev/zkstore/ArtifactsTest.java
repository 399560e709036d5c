package dev.zkstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.model.Write;
import java.nio.file.Path;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArtifactsTest {
  @TempDir Path dataDir;

  @BeforeEach
  void runAStore() throws Exception {
    ZkStore.Builder builder = ZkStore.builder().dataDir(dataDir).node("/seeded", "yes");
    try (ZkStore store = builder.fault("delay op=setData by=1ms").start();
        ZooKeeper client = new ZooKeeper(store.connectString(), 60_000, event -> {})) {
      client.create(
          "/flag", "on".getBytes(UTF_8), ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
      client.setData("/flag", "off".getBytes(UTF_8), -1);
    }
  }

  @Test
  void showsTheTreeNowAndEarlier() {
    try (Artifacts files = Artifacts.open(dataDir)) {
      assertThat(files.tree().get("/flag").text()).isEqualTo("off");

      Write first = files.log().writes().get(0);
      assertThat(files.treeAt(first.zxid()).get("/flag").text()).isEqualTo("on");
      assertThat(files.warnings()).isEmpty();
    }
  }

  @Test
  void showsTheSeedTheFilesAndTheFaultsThatFired() {
    try (Artifacts files = Artifacts.open(dataDir.resolve("version-2"))) {
      assertThat(files.startingTree().children("/")).containsExactly("seeded", "zookeeper");
      assertThat(files.snapshots()).hasSize(2);
      assertThat(files.logs()).hasSize(1);
      assertThat(files.directory()).contains(dataDir);
      assertThat(files.firedFaults()).hasSize(1);
    }
  }
}
