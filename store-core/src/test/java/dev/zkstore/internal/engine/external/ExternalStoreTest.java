package dev.zkstore.internal.engine.external;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Engine;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.traffic.StoreTestBase;
import dev.zkstore.model.Acl;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Tree;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Our own engine plays somebody else's server, so that a test can look into it and disturb it. */
class ExternalStoreTest extends StoreTestBase {
  private static final String EPHEMERAL_SEED = "yaml:/leader: {mode: ephemeral}";

  private static ZkStore.Builder on(ZkStore server) {
    return ZkStore.builder().engine(Engine.external(server.connectString()));
  }

  private static String chroot(ZkStore store) {
    return store.connectString().substring(store.connectString().indexOf('/'));
  }

  @Test
  void aSeedGoesIntoAChrootOfWhichCloseLeavesNothing() {
    ZkStore server = start(builder().node("/theirs", "x"));
    String seed =
        """
        yaml:/a: {data: text, acl: world:anyone:r}
        /e: {mode: ephemeral}
        /c: {mode: container}
        /t: {ttl: 1d}
        /q: {sequence: 2500}
        """;

    try (ZkStore store = on(server).seed(seed).start()) {
      Tree theirs = server.tree();
      String top = chroot(store);
      assertThat(theirs.get(top + "/a").acl()).containsExactly(Acl.parse("world:anyone:r"));
      assertThat(theirs.get(top + "/e").mode()).isEqualTo(NodeMode.EPHEMERAL);
      assertThat(theirs.get(top + "/c").mode()).isEqualTo(NodeMode.CONTAINER);
      assertThat(theirs.get(top + "/t").ttl()).contains(Duration.ofDays(1));
      assertThat(store.tree().get("/a").text()).isEqualTo("text");
      assertThat(store.tree().get("/q").nextSequence()).isEqualTo(2500);
    }

    assertThat(server.tree().children("/")).containsExactly("theirs", "zookeeper");
    assertThat(server.sessions()).isEmpty();
  }

  @Test
  void aServerWithoutTtlNodesIsNamedAndKeepsNothingOfTheSeed() {
    ZkStore server = start(builder().set("extendedTypesEnabled", "false"));

    assertThatThrownBy(on(server).seed("yaml:/t: {ttl: 1d}\n/u: x\n/v: y")::start)
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContainingAll(server.connectString(), "extendedTypesEnabled=true");
    assertThat(server.tree().children("/")).containsExactly("zookeeper");
  }

  @Test
  void anIdleStoreKeepsItsSessionAlive() {
    ZkStore server = start(builder().set("maxSessionTimeout", "600"));
    start(on(server).seed(EPHEMERAL_SEED));

    // Nothing asks the store anything, so each sync is a sign of life.
    server.faults().inject("delay by=1ms op=sync").awaitFired(2, DEADLINE);
    assertThat(server.sessions()).hasSize(1);
  }

  @Test
  void itOutlivesARestartUnlessItsSessionHeldNodes() {
    ZkStore server = start(builder());
    ZkStore plain = start(on(server).node("/a", "x"));
    ZkStore owner = start(on(server).seed(EPHEMERAL_SEED));

    server.restart();

    assertThat(plain.tree().get("/a").text()).isEqualTo("x");
    assertThatThrownBy(owner::tree).hasMessageContaining("ephemeral nodes");
  }

  @Test
  void aWaitEndsAtAWriteOrAtItsTimeout() {
    ZkStore server = start(builder());
    ZkStore store = start(on(server));
    long next = store.tree().zxid() + 1;

    assertThat(store.awaitZxid(next, Duration.ofMillis(20))).isFalse();
    server.put(chroot(store) + "/a", "x");
    assertThat(store.awaitZxid(next, DEADLINE)).isTrue();
  }
}
