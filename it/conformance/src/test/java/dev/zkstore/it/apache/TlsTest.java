package dev.zkstore.it.apache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Engine;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.it.support.RawClient;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final String PASSWORD = "changeit";

  @Test
  void writesOverTlsReachTheTreeThoughTheRelayNeverSeesThem(@TempDir Path folder) throws Exception {
    Path keys = folder.resolve("keys.p12");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"));
    keytool.addAll(List.of("-keystore", keys.toString(), "-storepass", PASSWORD));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);

    try (ZkStore store =
            ZkStore.builder()
                .engine(Engine.apache())
                .set("secureClientPort", "0")
                .set("ssl.keyStore.location", keys.toString())
                .set("ssl.keyStore.password", PASSWORD)
                .set("ssl.clientAuth", "none")
                .start();
        RawClient client =
            new RawClient(tls.getSocketFactory().createSocket("127.0.0.1", store.securePort()))) {
      client.open(Clients.LONG_SESSION);
      client.create("/secret", null, Clients.PERSISTENT);

      assertThat(store.tree().exists("/secret")).isTrue();
      assertThatThrownBy(store::watches).isInstanceOf(UnsupportedFeatureException.class);
    }
  }
}
