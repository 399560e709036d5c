package dev.zkstore.it.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.it.support.RawClient.Session;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Framing, handshakes, stops and restarts, side by side. */
class HandshakeTest {
  private static final int MAX_FRAME = 1_048_575;

  @AutoClose private static final SideBySide BOTH = new SideBySide();

  @Test
  void aFrameAtTheLimitPassesAndALongerOneCostsOnlyTheConnection() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              int room = MAX_FRAME - 8 - Calls.create("/a").body(0).length;
              peer.send(Calls.create("/a", "x".repeat(room), 0));
              peer.send(Calls.getData("/a"));
              for (int length : new int[] {MAX_FRAME + 1, -1, Integer.MIN_VALUE}) {
                peer.raw().write(new Out().i32(length).bytes());
                peer.awaitEnd();
                peer = on.connect().resume(peer.session());
              }
              on.noteLog();
            });
    assertThat(seen).contains("op=4 zxid=2 err=0 <1048526 bytes", "c4 < session s1");
  }

  @Test
  void aFrameShorterThanItsHeaderClosesTheConnection() {
    String seen =
        BOTH.same(
            on -> {
              for (int length = 0; length < 8; length++) {
                Peer peer = on.session();
                peer.raw().writeFrame(new byte[length]);
                peer.awaitEnd();
                on.connect().resume(peer.session());
              }
            });
    assertThat(seen).contains("c16 < session s8");
  }

  @Test
  void everyCutOfEveryBodyIsAnsweredAlike() {
    List<Call> calls =
        List.of(
            Calls.create(Op.CREATE2, "/a", "d", Calls.OPEN, 0, 0),
            Calls.setData("/a", "e", 0),
            Calls.setAcl("/a", Calls.OPEN, 0),
            Calls.multi(Op.MULTI, List.of(Calls.check("/a", 1), Calls.create("/b"))),
            Calls.multi(Op.MULTI_READ, List.of(Calls.getData("/a"))),
            Calls.read(Op.EXISTS, "/a", true),
            Calls.watch(Op.ADD_WATCH, "/a", 1),
            Calls.setWatches(9, List.of(List.of("/a"), List.of("/b"), List.of("/c"))),
            Calls.reconfig(),
            Calls.delete("/a", -1));
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              for (Call call : calls) {
                for (int length = 0; length <= call.body(0).length + 1; length++) {
                  peer.send(call.resized(length));
                }
              }
              on.noteLog();
            });
    assertThat(seen).contains("op=15 zxid=1 err=-5", "op=15 zxid=2 err=0");
  }

  @Test
  void everyCutOfAHandshakeIsAnsweredAlike() {
    byte[] whole = RawClient.hello(0, 9000, 0, new byte[16]).bool(true).i32(7).bytes();
    String seen =
        BOTH.same(
            on -> {
              for (int length = 0; length <= whole.length; length++) {
                on.connect().hello("cut at " + length, new Out().raw(Arrays.copyOf(whole, length)));
              }
            });
    assertThat(seen).contains("c44 < closed", "bytes=36", "bytes=37");
  }

  @Test
  void aNewSessionIgnoresTheProtocolVersionAndPassword() {
    String seen =
        BOTH.same(
            on -> {
              on.connect().hello("version", new Out().i32(9).i64(0).i32(9000).i64(0).buffer(null));
              on.connect().hello("empty password", RawClient.hello(-5, 9000, 0, new byte[0]));
              Session third =
                  on.connect().hello("long", RawClient.hello(0, 1, 0, new byte[99])).session();
              on.note("server " + (third.id() >> 56));
              on.note("step " + (on.session().session().id() - third.id()));
            });
    assertThat(seen).contains("server 1\n", "step 1\n");
  }

  @Test
  void timeoutsAreClampedToTwoAndTwentyTicks() {
    String seen =
        BOTH.same(
            on -> {
              for (int timeout : new int[] {-1, 0, 5999, 6001, 60_000, 60_001}) {
                on.connect().open(timeout);
              }
              on.noteLog();
            });
    assertThat(seen).contains("s1 timeout=6000 ", "s4 timeout=6001 ", "s6 timeout=60000 ");
  }

  @Test
  void aWrongPasswordClosesTheHolderButAFutureZxidDoesNot() {
    String seen =
        BOTH.same(
            on -> {
              Peer holder = on.session();
              Session session = holder.session();
              on.connect()
                  .hello("future", RawClient.hello(2, 9000, session.id(), session.password()));
              holder.ping();
              for (byte[] wrong : new byte[][] {new byte[16], null, new byte[3]}) {
                on.connect().hello("wrong", RawClient.hello(0, 9000, session.id(), wrong));
                holder.awaitEnd();
                holder = on.connect().resume(session);
              }
              holder.risk(Calls.bare(Op.CLOSE_SESSION));
              on.connect().resume(session);
              on.noteLog();
            });
    assertThat(seen).contains("c2 < closed", "c8 < session s1", "c9 < session 0 timeout=0");
  }

  @Test
  void requestsRightBehindTheHandshakeWaitForIt() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.connect();
              Out create = new Out().i32(1).i32(Op.CREATE).raw(Calls.create("/a", "", 1).body(0));
              Out hello = RawClient.hello(0, 9000, 0, new byte[16]);
              peer.raw().write(new Out().buffer(hello.bytes()).buffer(create.bytes()).bytes());
              peer.readHello().reply(Op.CREATE);
            });
    assertThat(seen).contains("op=1 zxid=2 err=0 '/a'");
  }

  @Test
  void aRequestMayArriveOneByteAtATime() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              Out create = new Out().i32(1).i32(Op.CREATE).raw(Calls.create("/a").body(0));
              for (byte b : new Out().buffer(create.bytes()).bytes()) {
                peer.raw().write(new byte[] {b});
              }
              peer.reply(Op.CREATE);
            });
    assertThat(seen).contains("err=0 '/a'");
  }

  @Test
  void malformedUtf8IsDecodedAlike() {
    int[][] odd = {{0xff}, {0xc3}, {0xc0, 0x80}, {0xed, 0xa0, 0x80}, {0xf0, 0x9f, 0x98, 0x80}};
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              for (int[] values : odd) {
                byte[] path = new byte[values.length + 1];
                path[0] = '/';
                for (int i = 0; i < values.length; i++) {
                  path[i + 1] = (byte) values[i];
                }
                peer.send(Call.of("sync", Op.SYNC, new Out().buffer(path)));
                Out create = new Out().buffer(path).string("").i32(1).i32(31);
                peer.send(
                    Call.of("create", Op.CREATE, create.string("world").string("anyone").i32(0)));
              }
              peer.send(
                  Calls.create(
                      "/acl", new Calls.Grant(31, "digest", "\ud83d\ude00:x"), Calls.OPEN.get(0)));
              peer.send(Calls.about(Op.GET_ACL, "/acl"));
            });
    assertThat(seen).contains("op=1 zxid=2 err=-8");
  }

  @Test
  void createSessionAsARequestDrawsASecondHandshakeReply() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              peer.raw().send(1, Op.CREATE_SESSION, new Out().i32(7000).bytes());
              peer.readHello().ping();
              on.noteLog();
            });
    assertThat(seen).contains("createSession 7000");
  }

  @Test
  void aStopDropsConnectionsAndARestartKeepsSessionsAndEphemerals() {
    String seen =
        BOTH.same(
            on -> {
              Peer peer = on.session();
              peer.send(Calls.create("/e", "", 1), Calls.read(Op.EXISTS, "/e", true));
              on.server().stop();
              peer.awaitEnd();
              try {
                on.connect();
              } catch (RuntimeException e) {
                on.note(e.getCause().getClass().getSimpleName());
              }
              on.restart();
              Peer again = on.connect().resume(peer.session());
              again.send(Calls.getData("/e"), Calls.setData("/e", "x", 0));
              again.risk(Calls.bare(Op.CLOSE_SESSION));
              on.noteLog();
            });
    assertThat(seen).contains("ConnectException", "owner=s1", "zxid=4 time=* closeSession [/e]");
    assertThat(seen).doesNotContain("event");
  }

  @Test
  void afterACloseThePortCanBeBoundAtOnce() {
    String seen =
        BOTH.same(
            on -> {
              int port = on.server().port();
              Peer peer = on.session();
              on.server().close();
              peer.awaitEnd();
              try (ServerSocket next =
                  new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                on.note("bound " + next.isBound());
              }
            });
    assertThat(seen).contains("bound true");
  }
}
