package dev.zkstore.it.faults;

import static dev.zkstore.it.clients.JavaClient.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.it.clients.Console;
import dev.zkstore.it.clients.JavaClient;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.it.support.RealZooKeeper;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.NotReadOnlyException;
import org.apache.zookeeper.Op;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Expiry, crashes and read-only mode, as real clients meet them. */
class ServerFaultsTest {
  @AutoClose private final ZkStore store = ZkStore.builder().node("/app", "kept").start();

  @Test
  @Execution(CONCURRENT)
  void curatorSeesSuspendedLostAndReconnectedOnAnExpiry() throws Exception {
    BlockingQueue<ConnectionState> states = new LinkedBlockingQueue<>();
    try (CuratorFramework curator = JavaClient.curator(store.connectString())) {
      curator.getConnectionStateListenable().addListener((client, state) -> states.add(state));
      curator.start();
      curator.create().withMode(CreateMode.EPHEMERAL).forPath("/mine");
      long session = store.faults().ownerOf("/mine");

      store.faults().expireSession(session);

      assertThat(List.of(next(states), next(states), next(states), next(states)))
          .map(ConnectionState::name)
          .containsExactly("CONNECTED", "SUSPENDED", "LOST", "RECONNECTED");
      assertThat(curator.checkExists().forPath("/mine")).isNull();
      assertThat(curator.getZookeeperClient().getZooKeeper().getSessionId()).isNotEqualTo(session);
    }
  }

  @Test
  @Execution(CONCURRENT)
  void kazooIsToldOfAnExpiry() throws Exception {
    try (Console kazoo = Console.kazoo("expiry", store.connectString())) {
      kazoo.expect("expire the session");
      store.faults().expireSession(store.faults().ownerOf("/mine"));
      kazoo.expectSuccess();
    }
  }

  @Test
  @Execution(CONCURRENT)
  void nativeClientIsToldOfAnExpiry() throws Exception {
    try (Console cli = Console.nativeShell(store.connectString())) {
      cli.expect("state = CONNECTED_STATE").type("create +e /mine").expect("name = /mine");
      store.faults().expireSession(store.faults().ownerOf("/mine"));
      cli.expect("state = EXPIRED_SESSION_STATE");
    }
  }

  @ParameterizedTest
  @Execution(CONCURRENT)
  @ValueSource(strings = {"crash", "power-loss"})
  void clientOutlivesADeadServer(String fault) throws Exception {
    outlive(store.connectString(), () -> store.faults().inject(fault));
  }

  @Test
  @Execution(CONCURRENT)
  void clientOutlivesAKilledZooKeeperInTheSameWay() throws Exception {
    try (RealZooKeeper real = RealZooKeeper.builder().start()) {
      outlive(JavaClient.acrossRestarts(real), real::restart);
    }
  }

  private static void outlive(String address, Runnable death) throws Exception {
    try (JavaClient client = JavaClient.connect(address)) {
      client.create("/mine", "acknowledged", CreateMode.EPHEMERAL);
      client.zk.exists("/mine", true);
      death.run();
      client.expect("Disconnected", "SyncConnected");
      assertThat(client.text("/mine")).isEqualTo("acknowledged");
      client.zk.delete("/mine", 0);
      client.expect("NodeDeleted /mine");
    }
  }

  @Test
  @Execution(CONCURRENT)
  void readOnlyModeServesOnlyReadOnlyClients() throws Exception {
    store.faults().readOnly();
    assertReadOnly(store.port());
  }

  @Test
  @Execution(CONCURRENT)
  void realMemberWithoutAQuorumDoesTheSame(@TempDir Path directory) throws Exception {
    ZkStore.builder().node("/app", "kept").dataDir(directory).start().close();
    try (LonelyMember member = new LonelyMember(directory)) {
      assertReadOnly(member.port());
    }
  }

  private static void assertReadOnly(int port) throws Exception {
    String address = "127.0.0.1:" + port;
    assertThat(RawClient.word(port, "isro")).isEqualTo("ro");
    assertThat(RawClient.word(port, "srvr")).contains("\nREAD-ONLY mode;", "Mode: read-only");
    try (JavaClient writer = new JavaClient(address, JavaClient.LONG_SESSION, false);
        JavaClient reader = new JavaClient(address, JavaClient.LONG_SESSION, true)) {
      writer.zk.exists("/", false, (code, path, context, stat) -> writer.hear("" + code), null);
      writer.expect("-4");
      reader.expect("ConnectedReadOnly");
      assertThat(reader.text("/app")).isEqualTo("kept");
      assertThat(reader.zk.multi(List.of(Op.getData("/app")))).hasSize(1);
      for (ThrowingCallable write :
          List.<ThrowingCallable>of(
              () -> reader.create("/new", "", CreateMode.EPHEMERAL),
              () -> reader.zk.setData("/app", null, -1),
              () -> reader.zk.delete("/none", -1),
              () -> reader.zk.multi(List.of(Op.check("/app", -1))),
              () -> reader.zk.sync("/app"))) {
        assertThatThrownBy(write).isInstanceOf(NotReadOnlyException.class);
      }
    }
    try (Console kazoo = Console.kazoo("read_only", address)) {
      kazoo.expectSuccess();
    }
    try (Console cli = Console.nativeShell(address, "--readonly")) {
      cli.expect("state = READONLY_STATE").type("get /app").expect("kept");
      cli.type("create /new").expect("rc = -119");
    }
  }

  @Test
  @Execution(CONCURRENT)
  void sessionPassesThroughReadOnlyModeAndWritesAgain() throws Exception {
    try (JavaClient client = new JavaClient(store.connectString(), JavaClient.LONG_SESSION, true)) {
      client.expect("SyncConnected");
      client.create("/mine", "", CreateMode.EPHEMERAL);
      try (FaultRule readOnly = store.faults().readOnly()) {
        client.expect("Disconnected", "ConnectedReadOnly");
        assertThat(client.text("/app")).isEqualTo("kept");
      }
      client.expect("Disconnected", "SyncConnected");
      client.zk.setData("/mine", null, 0);
      assertThat(store.faults().ownerOf("/mine")).isEqualTo(client.zk.getSessionId());
    }
  }
}
