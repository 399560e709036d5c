package dev.zkstore.it.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.protocol.Calls.Grant;
import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.RawClient;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each setting changes both servers in the same way. Unrelated settings share a JVM. */
class SettingsTest {
  private static final Grant NOBODY = new Grant(31, "ip", "10.0.0.1");

  @AutoClose
  private static final SideBySide STRICT =
      new SideBySide(
          "jute.maxbuffer=4096",
          "minSessionTimeout=50000",
          "maxSessionTimeout=70000",
          "4lw.commands.whitelist=ruok, conf",
          "enforceQuota=true",
          "reconfigEnabled=true",
          Calls.SUPER_USER);

  @AutoClose
  private static final SideBySide LAX =
      new SideBySide(
          "skipACL=yes", "maxClientCnxns=3", "DigestAuthenticationProvider.enabled=false");

  @Test
  void juteMaxbufferLimitsTheWholeRequest() {
    String seen =
        STRICT.same(
            on -> {
              Peer peer = on.session();
              peer.send(Calls.create("/a").resized(4096 - 8));
              peer.send(Calls.create("/b").resized(4096 - 7));
            });
    assertThat(seen).contains("err=0 '/a'").endsWith("c1 < closed\n");
  }

  @Test
  void sessionTimeoutsKeepToTheirBounds() {
    String seen = STRICT.same(on -> List.of(1, 60_000, 99_000).forEach(t -> on.connect().open(t)));
    assertThat(seen).contains("timeout=50000 ", "timeout=60000 ", "timeout=70000 ");
  }

  @Test
  void theWhitelistAlwaysHoldsSrvr() {
    String seen =
        STRICT.same(
            on -> {
              for (String word : List.of("ruok", "mntr", "isro", "stmk", "srvr", "what")) {
                on.note(RawClient.word(on.server().port(), word).replaceAll("(?s):.*", ""));
              }
            });
    assertThat(seen).contains("imok\n", "mntr is not executed", "Zookeeper version");
  }

  @Test
  void theSuperUserPassesEveryCheckButCannotReconfigure() {
    String seen =
        STRICT.same(
            on -> {
              Peer peer = on.session();
              peer.send(Calls.create("/a", NOBODY), Calls.getData("/a"));
              peer.risk(Calls.auth("digest", "super:wrong"));
              peer.send(Calls.getData("/a"));
              peer.risk(Calls.authAsSuper());
              peer.send(Calls.getData("/a"), Calls.bare(Op.WHO_AM_I), Calls.reconfig());
              peer.send(
                  Calls.create("/b", new Grant(31, "auth", "")), Calls.about(Op.GET_ACL, "/b"));
              on.noteLog();
            });
    assertThat(seen).contains("op=4 zxid=2 err=-102", "op=4 zxid=2 err=0", "op=16 zxid=3 err=-6");
  }

  @Test
  void hardQuotasRefuseWritesButAMultiCanOvershoot() {
    String limits = "count=-1,bytes=-1=;byteHardLimit=5;countHardLimit=3";
    String seen =
        STRICT.same(
            on -> {
              Peer peer = on.session();
              for (Call call :
                  List.of(
                      Calls.create("/q"),
                      Calls.create("/zookeeper/quota/q"),
                      Calls.create("/zookeeper/quota/q/zookeeper_limits", limits, 0),
                      Calls.create("/zookeeper/quota/q/zookeeper_stats", "count=0,bytes=0", 0),
                      Calls.create("/q/a", "12345", 0),
                      Calls.setData("/q/a", "123456", 9),
                      Calls.multi(Op.MULTI, List.of(Calls.create("/q/b"), Calls.create("/q/c"))),
                      Calls.create("/q/d"),
                      Calls.getData("/zookeeper/quota/q/zookeeper_stats"))) {
                peer.send(call);
              }
            });
    assertThat(seen).contains("op=5 zxid=7 err=-125", "op=1 zxid=9 err=-125", "'count=4,bytes=5'");
  }

  @Test
  void skipAclLetsEveryoneInButStillValidatesAcls() {
    String seen =
        LAX.same(
            on -> {
              Peer peer = on.session();
              peer.send(Calls.create("/a", NOBODY), Calls.read(Op.GET_DATA, "/a", true));
              peer.send(Calls.setData("/a", "x", -1), Calls.about(Op.GET_ACL, "/a"));
              peer.send(Calls.create("/b", new Grant(31, "nonsense", "")));
              peer.send(Calls.create("/c", new Grant(31, "auth", "")));
            });
    assertThat(seen).contains("type=3 state=3 '/a'", "op=5 zxid=3 err=0", "err=-114");
  }

  @Test
  void withoutTheDigestProviderItsSchemeIsUnknown() {
    String seen =
        LAX.same(
            on -> {
              Peer peer = on.session();
              peer.send(Calls.create("/a", new Grant(31, "digest", "u:p")));
              peer.risk(Calls.auth("digest", "u:p"));
            });
    assertThat(seen).contains("err=-114", "err=-115");
  }

  @Test
  void aConnectionOverTheLimitIsClosedWithoutAByte() {
    String seen =
        LAX.same(
            on -> {
              Peer first = on.session();
              on.session();
              on.session();
              on.session();
              first.hangUp();
              Await.until(
                  "room for a connection",
                  () -> RawClient.word(on.server().port(), "ruok").equals("imok"));
            });
    assertThat(seen).contains("c3 < session s3", "c4 < closed");
  }
}
