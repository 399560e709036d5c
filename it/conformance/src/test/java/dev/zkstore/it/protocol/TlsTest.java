package dev.zkstore.it.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.protocol.Calls.Grant;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.RawClient;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TLS and x509 identities, side by side with ZooKeeper's Netty transport. */
class TlsTest {
  private static final String PASSWORD = "changeit";
  private static final String SUBJECT = "CN=localhost,O=Org";

  private static Path trusted;
  private static Path stranger;
  private static Path trustStore;
  private static SideBySide both;

  @BeforeAll
  static void makeKeys(@TempDir Path folder) throws Exception {
    trusted = keyStore(folder.resolve("trusted.p12"));
    stranger = keyStore(folder.resolve("stranger.p12"));
    trustStore = folder.resolve("trust.p12");
    KeyStore trust = KeyStore.getInstance("PKCS12");
    trust.load(null, null);
    KeyStore keys = KeyStore.getInstance(trusted.toFile(), PASSWORD.toCharArray());
    trust.setCertificateEntry("trusted", keys.getCertificate("mykey"));
    try (OutputStream out = Files.newOutputStream(trustStore)) {
      trust.store(out, PASSWORD.toCharArray());
    }
    both = new SideBySide(settings().toArray(String[]::new));
  }

  @AfterAll
  static void stop() {
    both.close();
  }

  @Test
  void aCertificateGivesAnIdentityWithNoRequest() {
    String seen =
        both.same(
            on -> {
              Peer peer = on.adopt(tls(on.server().securePort(), trusted)).open(60_000);
              peer.send(Calls.bare(Op.WHO_AM_I), Calls.create("/a", new Grant(31, "auth", "")));
              peer.send(Calls.about(Op.GET_ACL, "/a"));
              peer.risk(Calls.auth("x509", ""));
              peer.send(Calls.create("/big", "x".repeat(900_000), 0), Calls.getData("/big"));
              for (String id : Arrays.asList("CN=other, O=Org", "nonsense", "", null)) {
                peer.send(
                    Calls.create(Op.CREATE, "/n", "", List.of(new Grant(31, "x509", id)), 2, 0));
              }
              Peer plain = on.session();
              plain.send(Calls.getData("/a"));
              plain.risk(Calls.auth("x509", ""));
              on.noteLog();
            });
    assertThat(seen).contains("[31:'x509':'" + SUBJECT + "']", "err=-102", "<900000 bytes");
  }

  @Test
  void theSecurePortRefusesPlainTextAndClientsWithNoTrustedCertificate() {
    String seen =
        both.same(
            on -> {
              int port = on.server().securePort();
              RawClient plain = on.adopt(RawClient.connect(port)).raw();
              plain.writeFrame(RawClient.hello(0, 9000, 0, null).bytes());
              // What comes back, if anything, is a TLS alert.
              on.note("plain " + plain.readFrame());
              on.adopt(tls(port, null)).open(60_000);
              on.adopt(tls(port, stranger)).open(60_000);
              on.noteLog();
            });
    assertThat(seen).contains("plain null", "c2 < closed", "c3 < closed").doesNotContain("txn");
  }

  @Test
  void fourLetterWordsWorkOverTls() {
    String seen =
        both.same(
            on -> {
              try (RawClient client = tls(on.server().securePort(), trusted)) {
                client.write("ruok".getBytes(UTF_8));
                on.note(new String(client.socket().getInputStream().readAllBytes(), UTF_8));
              }
            });
    assertThat(seen).isEqualTo("imok\n");
  }

  @Test
  void onePortCanTakeBothAndCertificatesCanBeOptional() {
    String seen =
        SideBySide.once(
            settings(
                "client.portUnification=true",
                "ssl.clientAuth=want",
                "X509AuthenticationProvider.superUser=" + SUBJECT),
            on -> {
              int port = on.server().port();
              on.session().send(Calls.create("/a", new Grant(31, "ip", "10.0.0.1")));
              for (Path keys : Arrays.asList(trusted, null)) {
                on.adopt(tls(port, keys))
                    .open(60_000)
                    .send(Calls.bare(Op.WHO_AM_I), Calls.getData("/a"));
              }
            });
    assertThat(seen).contains("'super':''", "err=-102");
  }

  @Test
  void withNoClientAuthACertificateGivesNoIdentity() {
    String seen =
        SideBySide.once(
            settings("ssl.clientAuth=none"),
            on ->
                on.adopt(tls(on.server().securePort(), trusted))
                    .open(60_000)
                    .send(Calls.bare(Op.WHO_AM_I)));
    assertThat(seen).contains("['ip':'127.0.0.1']");
  }

  private static List<String> settings(String... more) {
    List<String> all = new ArrayList<>(List.of("secureClientPort=0"));
    all.addAll(List.of("ssl.keyStore.location=" + trusted, "ssl.keyStore.password=" + PASSWORD));
    all.addAll(
        List.of("ssl.trustStore.location=" + trustStore, "ssl.trustStore.password=" + PASSWORD));
    all.addAll(List.of(more));
    return all;
  }

  private static Path keyStore(Path file) throws IOException, InterruptedException {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command = new ArrayList<>(List.of(keytool, "-keystore", file.toString()));
    String options =
        "-J-XX:TieredStopAtLevel=1 -genkeypair -keyalg EC -ext san=ip:127.0.0.1 -storepass %s -dname %s";
    command.addAll(List.of(options.formatted(PASSWORD, SUBJECT).split(" ")));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return file;
  }

  private static RawClient tls(int port, @Nullable Path identity)
      throws GeneralSecurityException, IOException {
    char[] password = PASSWORD.toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
    keys.init(
        identity == null ? null : KeyStore.getInstance(identity.toFile(), password), password);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(trusted.toFile(), password));
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return new RawClient(
        context.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port));
  }
}
