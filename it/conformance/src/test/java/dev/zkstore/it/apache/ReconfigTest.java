package dev.zkstore.it.apache;

import static dev.zkstore.it.apache.Clients.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Artifacts;
import dev.zkstore.Engine;
import dev.zkstore.Ensemble;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import java.nio.file.Path;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconfigTest {
  @Test
  void newVotersEndTheHistoryWithAReasonWhileClientsGoOn(@TempDir Path directory) throws Exception {
    ZkStore store =
        ZkStore.builder()
            .engine(Engine.apache().members(3))
            .dataDir(directory)
            .set("forceSync", "no")
            .set("reconfigEnabled", "true")
            .set("skipACL", "yes")
            .start();
    try (store) {
      Ensemble.Member leader = store.ensemble().awaitLeader(PATIENCE);
      FaultRule rule = store.faults().inject("lose-request op=create path=/after times=1");
      try (CuratorFramework client = Clients.curator(leader.connectString())) {
        client.create().forPath("/before");
        client.reconfig().leaving(Integer.toString(leader.id() % 3 + 1)).forEnsemble();
        client.create().forPath("/after");
      }

      assertThat(rule.timesFired()).isOne();
      List<ThrowingCallable> calls =
          List.of(store::tree, store::log, store::reset, () -> store.awaitZxid(1, PATIENCE));
      calls.forEach(ReconfigTest::assertRefused);
      assertThat(leader.isRunning()).isTrue();
    }

    assertRefused(store::tree);
    try (Artifacts kept = Artifacts.open(directory)) {
      assertThat(kept.tree().children("/")).containsExactlyInAnyOrder("before", "zookeeper");
    }
  }

  private static void assertRefused(ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining("changes the voters from [1, 2, 3] to");
  }
}
