package dev.zkstore.it.apache;

import static dev.zkstore.it.apache.Clients.EPHEMERAL;
import static dev.zkstore.it.apache.Clients.LONG_SESSION;
import static dev.zkstore.it.apache.Clients.PATIENCE;
import static dev.zkstore.it.apache.Clients.PERSISTENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Artifacts;
import dev.zkstore.Engine;
import dev.zkstore.ZkStore;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.model.Session;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Write;
import dev.zkstore.seed.Seed;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {
  @TempDir Path directory;

  @Test
  void filesAndSessionsMoveBetweenEnginesAndThroughARestart() {
    RawClient.Session session;
    try (ZkStore embedded = ZkStore.builder().dataDir(directory).start();
        RawClient client = RawClient.connect(embedded.port())) {
      session = client.open(LONG_SESSION);
      client.create("/owned", null, EPHEMERAL);
    }
    Tree last;
    try (ZkStore store =
        ZkStore.builder()
            .engine(Engine.apache())
            .dataDir(directory)
            .set("snapCount", "10")
            .set("digest.enabled", "false")
            .set("snapshot.compression.method", "gz")
            .start()) {
      store.stop();
      assertThatThrownBy(() -> RawClient.connect(store.port()))
          .hasRootCauseInstanceOf(ConnectException.class);
      assertThat(store.tree().exists("/owned")).isTrue();
      store.restart();
      try (RawClient client = RawClient.connect(store.port())) {
        assertThat(client.attach(session).id()).isEqualTo(session.id());
        for (int i = 0; i < 50; i++) {
          client.create("/rolled-" + i, null, PERSISTENT);
        }
      }
      last = store.tree();
      assertThat(store.log().writes()).hasSize(50);
      assertThat(store.awaitZxid(last.zxid(), Duration.ZERO)).isTrue();
      assertThat(store.awaitZxid(last.zxid() + 1, Duration.ofMillis(10))).isFalse();
      try (Artifacts snapshot = Artifacts.open(store.snapshot())) {
        assertThat(snapshot.tree()).isEqualTo(last);
      }
    }
    try (Artifacts members = Artifacts.open(directory.resolve("member-1"));
        ZkStore embedded = ZkStore.builder().dataDir(directory).start()) {
      assertThat(members.tree()).isEqualTo(last);
      assertThat(embedded.tree()).isEqualTo(last);
    }
  }

  @Test
  void anEnsembleResetsToItsSeedAndTellsOldClientsThatTheyExpired() {
    try (ZkStore store =
        ZkStore.builder().engine(Engine.apache().members(2)).node("/seeded", "a").start()) {
      String address = store.connectString();
      RawClient.Session session;
      long seen;
      try (RawClient client = RawClient.connect(store.port())) {
        session = client.open(LONG_SESSION);
        seen = client.create("/extra", null, PERSISTENT).zxid();
      }
      store.faults().partition();

      store.reset();

      assertThat(store.connectString()).isEqualTo(address);
      assertThat(store.directory()).isEmpty();
      assertThat(store.faults().rules()).isEmpty();
      assertThat(store.log()).isEmpty();
      assertThat(store.tree().children("/")).containsExactly("seeded", "zookeeper");
      try (RawClient old = RawClient.connect(store.port());
          RawClient fresh = RawClient.connect(store.port())) {
        Out hello = RawClient.hello(seen, LONG_SESSION, session.id(), session.password());
        assertThat(old.handshake(hello).expired()).isTrue();
        fresh.open(LONG_SESSION);
        assertThat(fresh.create("/extra", null, PERSISTENT).zxid()).isGreaterThan(seen);
      }
      assertThat(store.log().writes()).extracting(Write::path).containsExactly("/extra");
    }
  }

  @Test
  void aMemberWithoutAQuorumCanServeReadOnly() {
    try (ZkStore store =
        ZkStore.builder()
            .engine(Engine.apache().members(2))
            .set("readonlymode.enabled", "true")
            .start()) {
      store.ensemble().members().get(1).stop();
      Await.until("read-only mode", () -> RawClient.word(store.port(), "isro").equals("ro"));

      store.ensemble().members().get(1).restart();
      assertThat(RawClient.word(store.port(), "isro")).isEqualTo("rw");
    }
  }

  @Test
  void keptSessionsStayAndOldTtlNodesAgeFromTheStart() {
    long owner;
    try (ZkStore past =
            ZkStore.builder()
                .dataDir(directory)
                .fixedClock(Instant.parse("2020-01-01T00:00:00Z"))
                .start();
        RawClient client = RawClient.connect(past.port())) {
      owner = client.open(100).id();
      client.create("/leader", null, EPHEMERAL);
      createTtl(client, "/lease", Duration.ofHours(1));
      createTtl(client, "/brief", Duration.ofSeconds(2));
    }
    try (ZkStore store =
        ZkStore.builder()
            .engine(Engine.apache())
            .seed(Seed.of(directory).sessions(Seed.Sessions.KEEP))
            .set("znode.container.checkIntervalMs", "1000")
            .start()) {
      Tree later = store.await(tree -> !tree.exists("/brief"), PATIENCE);

      assertThat(later.children("/")).containsExactly("leader", "lease", "zookeeper");
      assertThat(later.sessions()).extracting(Session::id).containsExactly(owner);
    }
  }

  private static void createTtl(RawClient client, String path, Duration ttl) {
    Out body = new Out().string(path).buffer(null).i32(1).i32(31).string("world").string("anyone");
    assertThat(client.call(Op.CREATE_TTL, body.i32(5).i64(ttl.toMillis())).err()).isZero();
  }

  @Test
  void aMemberThatDiesUnaskedFailsWaitsAndTheClose() {
    ZkStore store = ZkStore.builder().engine(Engine.apache()).dataDir(directory).start();
    try {
      Processes.of(directory.resolve("member-1")).destroyForcibly();

      assertThatThrownBy(() -> store.awaitZxid(100, PATIENCE))
          .hasMessageContainingAll("member 1 exited", "server.log");
      assertThatThrownBy(store::close).hasMessageContaining("member 1 exited");
    } finally {
      store.close();
    }
  }
}
