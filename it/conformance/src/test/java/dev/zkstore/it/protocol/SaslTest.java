package dev.zkstore.it.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.protocol.Calls.Grant;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.RawClient.Reply;
import java.util.Arrays;
import java.util.List;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SASL DIGEST-MD5, side by side, with the JDK's client. */
class SaslTest {
  private static final String AMY = "sasl.user.amy=secret";
  private static final String PROVIDER =
      "authProvider.1=org.apache.zookeeper.server.auth.SASLAuthenticationProvider";
  private static final String SERVER = "zk-sasl-md5";

  @AutoClose
  private static final SideBySide BOTH =
      new SideBySide(PROVIDER, AMY, "sasl.user.super=s", "sasl.user.root=r", "superUser=root");

  @Test
  void aLoginGivesAnIdentityThatLastsAsLongAsTheConnection() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              login(peer, "amy", "secret", null, SERVER);
              peer.send(Calls.bare(Op.WHO_AM_I), Calls.create("/a", new Grant(31, "auth", "")));
              peer.send(Calls.about(Op.GET_ACL, "/a"));
              on.connect().resume(peer.session()).send(Calls.getData("/a"));
              on.noteLog();
            });
    assertThat(seen).contains("op=102 zxid=0 err=0 'rspauth=*'", "[31:'sasl':'amy']", "err=-102");
  }

  @Test
  void anAuthorizationIdIsIgnored() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              login(peer, "amy", "secret", "root", SERVER);
              peer.send(Calls.bare(Op.WHO_AM_I));
            });
    assertThat(seen).contains("'sasl':'amy'");
  }

  @Test
  void superMatchesEverySaslEntryAndTheSuperUserEverything() {
    String seen =
        BOTH.same(
            on -> {
              on.session()
                  .send(
                      Calls.create("/sasl", new Grant(31, "sasl", "amy")),
                      Calls.create("/ip", new Grant(31, "ip", "10.0.0.1")));
              for (String user : List.of("super", "root")) {
                Peer peer = on.session();
                login(peer, user, user.substring(0, 1), null, SERVER);
                peer.send(Calls.getData("/sasl"), Calls.getData("/ip"), Calls.bare(Op.WHO_AM_I));
              }
            });
    assertThat(seen).containsOnlyOnce("err=-102");
  }

  @Test
  void namesInAclsAreValidatedAlike() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              for (String id :
                  Arrays.asList(
                      "amy", "", "a/h@R", "a@R", "a@b@c", "a/b/c@R", "a/b", "@", "a@", "/@",
                      null)) {
                peer.send(
                    Calls.create(Op.CREATE, "/n", "", List.of(new Grant(31, "sasl", id)), 2, 0));
              }
              peer.risk(Calls.auth("sasl", "amy"));
            });
    assertThat(seen).contains("err=-114", "err=-115");
  }

  @Test
  void aFailedExchangeClosesTheConnectionAndLeavesTheSession() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              for (List<String> bad :
                  List.of(
                      List.of("amy", "wrong", SERVER),
                      List.of("nobody", "secret", SERVER),
                      List.of("amy", "secret", "elsewhere"))) {
                login(peer, bad.get(0), bad.get(1), null, bad.get(2));
                peer.awaitEnd();
                peer = on.connect().resume(peer.session());
              }
              login(peer, "amy", "secret", null, SERVER);
              peer.risk(Calls.sasl("again".getBytes(UTF_8)));
              on.connect().resume(peer.session()).risk(Calls.sasl(null));
              on.connect().resume(peer.session()).risk(Calls.sasl(new byte[0]).resized(2));
              Peer last = on.connect().resume(peer.session());
              last.send(Calls.sasl("early".getBytes(UTF_8)));
              last.risk(Calls.sasl("garbage".getBytes(UTF_8)));
            });
    assertThat(seen).contains("op=102 zxid=0 err=-115 null", "c7 < session s1");
  }

  @Test
  void aServerWithNoUsersAnswersWithNoTokenAndStaysOpen() {
    String seen = SideBySide.once(List.of(), on -> on.session().risk(Calls.sasl(new byte[0])));
    assertThat(seen).contains("op=102 zxid=0 err=0 null").doesNotContain("closed");
  }

  @Test
  void failedClientsCanBeAllowedToStay() {
    String seen =
        SideBySide.once(
            List.of(PROVIDER, AMY, "allowSaslFailedClients=true"),
            on -> {
              Peer peer = on.session();
              login(peer, "amy", "wrong", null, SERVER);
              peer.send(Calls.bare(Op.WHO_AM_I));
            });
    assertThat(seen).contains("op=102 zxid=0 err=0 null", "['ip':'127.0.0.1']");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sessionRequireClientSASLAuth=true allowSaslFailedClients=true",
        "enforce.auth.enabled=true enforce.auth.schemes=sasl,digest"
      })
  void whereALoginIsRequiredNothingElseIsServed(String settings) {
    String seen =
        SideBySide.once(
            List.of((PROVIDER + " " + AMY + " " + settings).split(" ")),
            on -> {
              on.session().risk(Calls.ping());
              on.session().risk(Calls.create("/a"));
              on.session().risk(Calls.bare(Op.CLOSE_SESSION));
              on.session().risk(Calls.bare(99));
              on.session().risk(Calls.auth("digest", "u:p"));
              Peer failing = on.session();
              login(failing, "amy", "wrong", null, SERVER);
              failing.awaitEnd();
              Peer good = on.session();
              login(good, "amy", "secret", null, SERVER);
              good.send(Calls.create("/a"));
              on.noteLog();
            });
    assertThat(seen).contains("op=11 zxid=0 err=-124", "err=0 '/a'");
  }

  private static void login(
      Peer peer, String user, String password, @Nullable String authorizationId, String server)
      throws SaslException {
    SaslClient client =
        Sasl.createSaslClient(
            new String[] {"DIGEST-MD5"},
            authorizationId,
            "zookeeper",
            server,
            null,
            callbacks -> answer(callbacks, user, password));
    byte[] challenge = requireNonNull(peer.ask(Calls.sasl(new byte[0])).in().buffer());
    Reply verdict = peer.ask(Calls.sasl(client.evaluateChallenge(challenge)));
    byte[] proof = verdict.err() == 0 ? verdict.in().buffer() : null;
    if (proof != null) {
      // Throws unless the server has proved that it knows the password too.
      client.evaluateChallenge(proof);
    }
  }

  private static void answer(Callback[] callbacks, String user, String password) {
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback name) {
        name.setName(user);
      } else if (callback instanceof PasswordCallback secret) {
        secret.setPassword(password.toCharArray());
      } else if (callback instanceof RealmCallback realm) {
        realm.setText(realm.getDefaultText());
      }
    }
  }
}
