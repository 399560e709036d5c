package dev.zkstore.internal.engine.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.zkstore.Artifacts;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.internal.build.BuildFolders;
import dev.zkstore.internal.build.HostedStore;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.model.Log;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A remote handle must show and do what the store's own handle does. */
class RemoteStoreTest {
  private static final Duration LONG = Duration.ofSeconds(90);

  private Path directory;
  private HostedStore hosted;
  private ZkStore local;
  private RemoteStore remote;
  private ZooKeeper client;

  @BeforeEach
  void start(@TempDir Path build) throws IOException {
    directory = BuildFolders.of(build, "default");
    hosted = HostedStore.start(new StoreBuilder().node("/app", "seed"), directory, null);
    local = hosted.store();
    remote = RemoteStore.connect(directory);
    client = new ZooKeeper(remote.connectString(), 60_000, event -> {});
    assertThat(remote.await(tree -> !tree.sessions().isEmpty(), LONG).sessions()).hasSize(1);
  }

  @AfterEach
  void stop() throws InterruptedException {
    client.close();
    remote.close();
    hosted.close();
  }

  @Test
  void showsTheSameTreeLogSessionsAndWatches() throws Exception {
    client.create("/app/é", "😀".getBytes(UTF_8), OPEN_ACL_UNSAFE, EPHEMERAL);
    client.exists("/app", true);

    assertThat(remote.tree()).isEqualTo(local.tree());
    assertThat(remote.startingTree()).isEqualTo(local.startingTree());
    assertThat(remote.tree().get("/app/é").text()).isEqualTo("😀");
    assertThat(remote.sessions()).isEqualTo(local.sessions());
    assertThat(remote.log()).hasSize(2).containsExactlyElementsOf(local.log());
    assertThat(remote.watches()).hasSize(1).isEqualTo(local.watches());
    assertThat(remote.port()).isEqualTo(local.port());
    assertThat(remote.directory()).contains(directory);
    assertThat(remote.snapshot()).isRegularFile();
  }

  @Test
  void writesAsSomeoneElseAndShowsTheSameTrace() throws Exception {
    client.exists("/app/é", true);
    remote.put("/app/é", "😀");
    assertThat(local.tree().get("/app/é").text()).isEqualTo("😀");
    remote.delete("/app");

    assertThat(local.tree().exists("/app")).isFalse();
    assertThat(remote.trace()).isEqualTo(local.trace());
    assertThat(remote.trace().events())
        .map(String::valueOf)
        .containsExactly("client 1 event NodeCreated /app/é");
  }

  @Test
  void longLogComesInPagesAndEndsWhereItWasTaken() throws Exception {
    for (int i = 0; i < 20; i++) {
      client.setData("/app", new byte[100_000 + i], -1);
    }
    Log log = remote.log();
    List<Txn> expected = local.log().stream().toList();
    client.setData("/app", null, -1);

    Iterator<Txn> first = log.iterator();
    Iterator<Txn> second = log.iterator();
    for (Txn txn : expected) {
      assertThat(first.next()).isEqualTo(txn);
      assertThat(second.next()).isEqualTo(txn);
    }
    assertThat(first).isExhausted();
    assertThat(log).containsExactlyElementsOf(expected);
  }

  @Test
  void oneThreadsWaitHoldsUpNoOther() throws Exception {
    FaultRule rule = remote.faults().inject("hold op=setData");
    CompletableFuture<Tree> waiting =
        CompletableFuture.supplyAsync(() -> remote.await(tree -> tree.exists("/late"), LONG));
    assertThat(remote.awaitZxid(Long.MAX_VALUE, Duration.ofMillis(20))).isFalse();
    client.setData("/app", null, -1, (code, path, context, stat) -> {}, null);
    rule.awaitFired(1, LONG);
    rule.release();
    client.create("/late", null, OPEN_ACL_UNSAFE, PERSISTENT);

    assertThat(waiting.get(90, SECONDS).exists("/late")).isTrue();
  }

  @Test
  void faultsFireAndCanBeRemoved() throws Exception {
    FaultRule rule = remote.faults().inject("lose-reply op=create path=/app/*");
    assertThatThrownBy(() -> client.create("/app/x", null, OPEN_ACL_UNSAFE, EPHEMERAL))
        .isInstanceOf(KeeperException.ConnectionLossException.class);

    assertThat(rule.timesFired()).isEqualTo(1);
    assertThat(remote.faults().rules()).containsExactly(rule);
    assertThat(remote.firedFaults()).hasSize(1).isEqualTo(local.firedFaults());
    rule.remove();
    remote.faults().expireSession(remote.faults().ownerOf("/app/x"));
    assertThat(remote.tree().exists("/app/x")).isFalse();
    assertThat(remote.sessions()).isEmpty();
  }

  @Test
  void clockMovesAndResetReturnsToTheSeed() throws Exception {
    remote.clock().pause();
    Instant before = remote.clock().now();
    remote.clock().advance(Duration.ofHours(1));
    assertThat(local.clock().now()).isEqualTo(before.plusSeconds(3600));
    remote.clock().resume();

    client.delete("/app", -1);
    Log old = remote.log();
    assertThat(remote.tree().exists("/app")).isFalse();
    remote.reset();
    assertThat(remote.tree().get("/app").text()).isEqualTo("seed");
    assertThat(remote.log()).isEmpty();
    assertThatThrownBy(old::writes).hasMessageContaining("was reset");
  }

  @Test
  void refusalsKeepTheirTypeAndMessage() {
    assertThatThrownBy(remote::ensemble)
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessage(catchThrowable(local::ensemble).getMessage());
    assertThatThrownBy(() -> remote.faults().ownerOf("/app"))
        .isExactlyInstanceOf(ZkStoreException.class)
        .hasMessage(catchThrowable(() -> local.faults().ownerOf("/app")).getMessage());
    assertThatThrownBy(remote::shutDown).hasMessageContaining("belongs to a running build");
  }

  @Test
  void wrongTokenGetsNoAnswerAndChangesNothing() throws Exception {
    ControlFile control = ControlFile.read(directory).orElseThrow();
    byte[] wrong = control.token().clone();
    wrong[wrong.length - 1]++;
    JuteOut request = new JuteOut(64).writeRaw(wrong, 0, wrong.length);
    int frame = request.beginFrame();
    request.writeInt(0).writeString(ZkStore.class.getMethod("reset").toString()).endFrame(frame);
    try (Socket socket = new Socket("127.0.0.1", control.port())) {
      socket.getOutputStream().write(request.toByteArray());
      assertThat(socket.getInputStream().readAllBytes()).isEmpty();
    } catch (SocketException reset) {
      // Closing with bytes unread resets the connection, which is no answer either.
    }
    assertThat(local.sessions()).hasSize(1);
  }

  @Test
  void onlyItsOwnerCanReadTheToken() throws IOException {
    assumeTrue(directory.getFileSystem().supportedFileAttributeViews().contains("posix"));
    assertThat(Files.getPosixFilePermissions(directory.resolve("control.token")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aDamagedTokenCountsAsNone(@TempDir Path other) throws IOException {
    Files.write(other.resolve("control.token"), new byte[] {(byte) 0xff, 0});

    assertThat(RemoteStore.find(other)).isEmpty();
  }

  @Test
  void secondStoreDoesNotEmptyARunningOnesDirectory() {
    assertThatThrownBy(() -> HostedStore.start(new StoreBuilder(), directory, null))
        .hasMessageContaining("already running")
        .hasMessageContaining(local.connectString());
    assertThat(local.log()).hasSize(1);
  }

  @Test
  void detachedStoreDoesNotEmptyADirectoryThatHoldsItsSeed(@TempDir Path kept, @TempDir Path state)
      throws IOException {
    Path seed = Files.writeString(kept.resolve("seed.yaml"), "/a: b");
    StoreBuilder builder = new StoreBuilder();
    builder.seed(seed);
    assertThatThrownBy(() -> HostedStore.start(builder, kept, state))
        .hasMessageContaining(seed + " lies inside " + kept);
    assertThat(seed).hasContent("/a: b");
  }

  @Test
  void closingAHandleLeavesTheStoreAndClosingTheStoreEndsEveryHandle() throws Exception {
    ControlFile stale = ControlFile.read(directory).orElseThrow();
    RemoteStore other = RemoteStore.connect(directory);
    other.close();
    assertThatThrownBy(other::tree).hasMessageContaining("is closed");
    client.setData("/app", "last".getBytes(UTF_8), -1);
    client.close();

    hosted.close();
    assertThatThrownBy(remote::tree).hasMessageContaining("Lost the connection");
    assertThat(ControlFile.read(directory)).isEmpty();
    try (Artifacts files = Artifacts.open(directory)) {
      assertThat(files.tree().get("/app").text()).isEqualTo("last");
      assertThat(files.snapshots()).hasSize(2);
    }
    stale.write(directory);
    assertThatThrownBy(() -> RemoteStore.connect(directory)).hasMessageContaining("zkstore:start");
  }
}
