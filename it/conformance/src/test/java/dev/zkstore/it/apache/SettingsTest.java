package dev.zkstore.it.apache;

import static dev.zkstore.it.apache.Clients.EPHEMERAL;
import static dev.zkstore.it.apache.Clients.LONG_SESSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Engine;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.Ports;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  private static ZkStore.Builder apache() {
    return ZkStore.builder().engine(Engine.apache());
  }

  @Test
  void extraJarsOptionsAndSettingsTurnOnTheAdminServer() throws IOException {
    int adminPort = Ports.free();
    Engine.Apache engine = Engine.apache().jvmOption("-Duser.name=member{id}");
    for (Path jar : VersionsTest.jars("admin")) {
      engine = engine.jar(jar);
    }
    try (ZkStore store =
            ZkStore.builder()
                .engine(engine)
                .set("admin.enableServer", "true")
                .set("admin.serverPort", Integer.toString(adminPort))
                .set("tickTime", "1000")
                .start();
        RawClient client = RawClient.connect(store.port())) {
      URI environment = URI.create("http://127.0.0.1:" + adminPort + "/commands/environment");
      assertThat(environment.toURL().openConnection(Proxy.NO_PROXY).getInputStream())
          .asString(UTF_8)
          .contains("\"user.name\" : \"member1\"");
      assertThat(client.open(LONG_SESSION).timeout()).as("20 ticks").isEqualTo(20_000);
    }
  }

  @Test
  void saslUsersLogInAndTheirSessionsCanStillBeExpired() throws SaslException {
    String password = "a\"b\\c ${d}";
    try (ZkStore store =
            apache()
                .set(
                    "authProvider.1", "org.apache.zookeeper.server.auth.SASLAuthenticationProvider")
                .set("sasl.user.app", password)
                .set("sessionRequireClientSASLAuth", "yes")
                .start();
        RawClient client = RawClient.connect(store.port());
        RawClient stranger = RawClient.connect(store.port())) {
      stranger.open(LONG_SESSION);
      assertThat(stranger.create("/refused", null, EPHEMERAL).err()).isEqualTo(-124);
      long session = client.open(LONG_SESSION).id();
      SaslClient sasl = digestClient("app", password);
      byte[] challenge = client.call(Op.SASL, new Out().buffer(new byte[0])).in().buffer();
      client.call(Op.SASL, new Out().buffer(sasl.evaluateChallenge(challenge)));
      assertThat(client.create("/owned", null, EPHEMERAL).err()).isZero();

      store.faults().expireSession(session);

      assertThat(store.tree().exists("/owned")).isFalse();
    }
  }

  private static SaslClient digestClient(String user, String password) throws SaslException {
    return Sasl.createSaslClient(
        new String[] {"DIGEST-MD5"},
        null,
        "zookeeper",
        "zk-sasl-md5",
        Map.of(),
        callbacks -> {
          for (Object callback : callbacks) {
            if (callback instanceof NameCallback name) {
              name.setName(user);
            } else if (callback instanceof PasswordCallback secret) {
              secret.setPassword(password.toCharArray());
            } else if (callback instanceof RealmCallback realm) {
              realm.setText(realm.getDefaultText());
            }
          }
        });
  }

  @Test
  void aMemberThatCannotStartShowsWhyAndLeavesNothing(@TempDir Path parent) {
    List<ProcessHandle> before = ProcessHandle.current().children().toList();
    ZkStore.Builder builder = apache().dataDir(parent.resolve("data"));

    assertThatThrownBy(builder.set("maxClientCnxns", "many")::start)
        .isInstanceOf(ZkStoreException.class)
        .hasMessageContainingAll("member 1 exited", "NumberFormatException", "many");
    assertThatThrownBy(builder.engine(Engine.apache().members(3).jvmOption("-XX:Nonsense"))::start)
        .hasMessageContaining("Unrecognized VM option 'Nonsense'");

    assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void anAdminServerWithoutItsJarsIsNotIgnored() {
    assertThatThrownBy(apache().set("admin.enableServer", "true")::start)
        .hasMessageContainingAll("admin.enableServer", "jetty-server");
  }

  @Test
  void aTakenPortIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(apache().port(taken.getLocalPort())::start)
          .hasMessageContaining(":" + taken.getLocalPort());
    }
  }

  @Test
  void aMistypedSettingSuggestsTheNearestThatThisReleaseHas() {
    assertThatThrownBy(apache().set("maxResponseCachSize", "1")::start)
        .hasMessageContaining("Did you mean maxResponseCacheSize?");
  }

  @Test
  void aClassPathThatCannotServeNamesWhatToAdd() throws IOException {
    Engine bare = Engine.apache().classPath(VersionsTest.jars("3.8.6"));
    assertThatThrownBy(ZkStore.builder().engine(bare)::start)
        .hasMessageContainingAll(
            "zkstore:prepare", "metrics-core:", "snappy-java:", "slf4j-simple:");
    assertThatThrownBy(ZkStore.builder().engine(Engine.apache().version("3.8.6"))::start)
        .hasMessageContaining("holds ZooKeeper 3.9.6, but the engine needs 3.8.6");
    Engine old = Engine.apache().classPath(VersionsTest.jars("3.5.10", "lib"));
    assertThatThrownBy(ZkStore.builder().engine(old)::start).hasMessageContaining("3.6 to 3.9");
  }

  @Test
  void whatARealServerCannotDoStopsTheStart() {
    assertThat(
            List.of(
                apache().fixedClock(Instant.EPOCH),
                apache().randomSeed(1),
                apache().fault("read-only"),
                apache().set("server.1", "127.0.0.1:1:2"),
                apache().set("secureClientPort", "0").fault("lose-reply")))
        .allSatisfy(
            builder ->
                assertThatThrownBy(builder::start)
                    .isInstanceOf(UnsupportedFeatureException.class)
                    .hasMessageContaining("apache engine"));
  }
}
