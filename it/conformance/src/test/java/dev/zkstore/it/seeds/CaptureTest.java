package dev.zkstore.it.seeds;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.CreateMode.PERSISTENT_SEQUENTIAL;
import static org.apache.zookeeper.ZooDefs.Ids.CREATOR_ALL_ACL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Artifacts;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.tools.capture.Capture;
import dev.zkstore.it.support.Ports;
import dev.zkstore.it.support.RealZooKeeper;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Node;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Tree;
import dev.zkstore.seed.Seed;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest {
  private static RealZooKeeper server;
  private static ZooKeeper bob;

  @TempDir Path folder;

  @BeforeAll
  static void fillServer() throws Exception {
    server = RealZooKeeper.builder().start();
    bob = Nodes.connect(server.connectString());
    fill(bob);
  }

  private static void fill(ZooKeeper client) throws Exception {
    client.addAuthInfo("digest", bytes("bob:pw"));
    List<ACL> shared = new ArrayList<>(CREATOR_ALL_ACL);
    shared.add(new ACL(ZooDefs.Perms.READ, new Id("world", "anyone")));
    client.create("/app", null, OPEN_ACL_UNSAFE, PERSISTENT);
    client.create("/app/big", new byte[900_000], OPEN_ACL_UNSAFE, PERSISTENT);
    client.create("/app/grüße", new byte[0], OPEN_ACL_UNSAFE, PERSISTENT);
    client.create("/app/leader", bytes("me"), OPEN_ACL_UNSAFE, EPHEMERAL);
    client.create("/app/shared", bytes("s"), shared, PERSISTENT);
    client.create("/app/secret", bytes("hunter2"), CREATOR_ALL_ACL, PERSISTENT);
    client.create("/app/secret/below", bytes("x"), OPEN_ACL_UNSAFE, PERSISTENT);
    client.create("/q", bytes("q"), OPEN_ACL_UNSAFE, PERSISTENT);
    for (int i = 0; i < 30; i++) {
      String path = client.create("/q/n-", bytes("v" + i), OPEN_ACL_UNSAFE, PERSISTENT_SEQUENTIAL);
      if (i >= 20) {
        client.delete(path, -1);
      }
    }
  }

  @AfterAll
  static void stopServer() throws Exception {
    bob.close();
    server.close();
  }

  private static byte[] bytes(String text) {
    return Data.of(text).bytes();
  }

  private static Capture capture() {
    return new Capture(server.connectString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"prod.snapshot", "new folder/prod.YML"})
  void aCaptureSeedsTheSameNodesAndCounters(String name) throws Exception {
    Path credentials = Files.writeString(folder.resolve("auth"), "\uFEFF# ours\r\nbob:pw \r\n");
    Capture.Result result = capture().credentialsFrom(credentials).writeTo(folder.resolve(name));
    Seed seed = Seed.of(folder.resolve(name));

    assertThat(result.warnings()).singleElement().asString().contains("containers and TTLs");
    assertThat(Nodes.load(seed).exists("/app/leader")).isFalse();
    try (ZkStore store = ZkStore.builder().seed(seed.sessions(Seed.Sessions.KEEP)).start();
        ZooKeeper client = Nodes.connect(store.connectString())) {
      assertThat(Nodes.withoutVersions(Nodes.of(store.tree(), "/")))
          .hasSize(result.nodes())
          .isEqualTo(Nodes.withoutVersions(Nodes.of(bob, "/")));
      assertThat(client.create("/q/n-", null, OPEN_ACL_UNSAFE, PERSISTENT_SEQUENTIAL))
          .isEqualTo("/q/n-0000000030");
    }
  }

  @Test
  void anOldServerIsCapturedToo() throws Exception {
    try (RealZooKeeper old = RealZooKeeper.builder("3.4.14").start();
        ZooKeeper client = Nodes.connect(old.connectString())) {
      fill(client);
      new Capture(old.connectString()).credentials("bob:pw").writeTo(folder.resolve("old"));
      Tree tree = Nodes.load(Seed.of(folder.resolve("old")).sessions(Seed.Sessions.KEEP));

      assertThat(Nodes.of(tree, "/app")).isEqualTo(Nodes.of(client, "/app"));
      assertThat(tree.get("/q").nextSequence()).isEqualTo(30);
    }
  }

  @Test
  void itWritesNothingButItsOwnSession() throws Exception {
    long before = lastZxid();
    capture().writeTo(folder.resolve("a"));

    try (Artifacts files = Artifacts.open(server.dataDir())) {
      assertThat(files.log())
          .filteredOn(txn -> txn.zxid() > before)
          .extracting(txn -> txn.op().type())
          .containsExactly(OpType.CREATE_SESSION, OpType.CLOSE_SESSION);
    }
  }

  private static long lastZxid() {
    try (Artifacts files = Artifacts.open(server.dataDir())) {
      return files.tree().zxid();
    }
  }

  @Test
  void whatItMayNotReadIsNamed() {
    Capture.Result result = capture().writeTo(folder.resolve("a.yaml"));

    assertThat(result.warnings())
        .filteredOn(line -> line.startsWith("Not allowed to read /"))
        .singleElement()
        .asString()
        .startsWith("Not allowed to read /app/secret,");
    assertThat(result.warnings())
        .anyMatch(line -> line.contains("hides the hashes") && line.contains("/app/shared"));
    assertThat(Nodes.load(Seed.of(folder.resolve("a.yaml"))).exists("/app/secret")).isFalse();
    assertThatThrownBy(() -> capture().path("/app/secret").writeTo(folder.resolve("b")))
        .hasMessageContaining("NoAuth");
  }

  @Test
  void filtersApplyBeforeAnythingIsWritten() {
    Path out = folder.resolve("a.yaml");
    capture()
        .credentials("bob:pw")
        .credentials("alice:other")
        .keep("/app")
        .drop("/app/big")
        .blank("/app/secret")
        .openAcls(true)
        .writeTo(out);
    Tree tree = Nodes.load(Seed.of(out));

    assertThat(out).content().doesNotContain("hunter2", "digest", "/app/big", "/q");
    assertThat(tree.get("/app/secret/below").data()).isEqualTo(Data.EMPTY);
    assertThat(tree.get("/app/shared")).returns("s", Node::text).returns(Acl.OPEN, Node::acl);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.yaml", "a.snapshot"})
  void holdersAndBlankedNodesKeepNeitherDataNorHash(String name) throws Exception {
    Path out = folder.resolve(name);
    String hash = bob.getACL("/app/secret", null).get(0).getId().getId();
    for (Capture capture :
        List.of(
            capture().keep("/app/secret/below"),
            capture().path("/app/secret/below"),
            capture().path("/app/secret").blank("/app/secret"))) {
      Capture.Result result = capture.credentials("bob:pw").writeTo(out);

      assertThat(out).content(ISO_8859_1).contains("below").doesNotContain("hunter2", hash);
      assertThat(Nodes.load(Seed.of(out)).get("/app/secret").acl())
          .containsExactly(Acl.parse("digest:bob:x:cdrwa"));
      assertThat(result.warnings()).anyMatch(w -> w.contains("No password matches at /app/secret"));
    }
    assertThat(capture().path("/app/secret/below").writeTo(out).warnings())
        .anyMatch(line -> line.startsWith("Not allowed to read the ACL of /app/secret,"));
  }

  @Test
  void aSubtreeKeepsItsPathAndAChrootDoesNot() {
    capture().path("/q/n-0000000003").writeTo(folder.resolve("sub"));
    new Capture("127.0.0.1:" + Ports.free() + "," + server.connectString() + "/q")
        .writeTo(folder.resolve("chroot"));
    Tree subtree = Nodes.load(Seed.of(folder.resolve("sub")));

    assertThat(subtree.children("/q")).containsExactly("n-0000000003");
    assertThat(subtree.exists("/app")).isFalse();
    assertThat(Nodes.load(Seed.of(folder.resolve("chroot"))).get("/n-0000000003").text())
        .isEqualTo("v3");
  }

  @Test
  void itKeepsToItsRateShowsProgressAndSaysIfTheTreeChanged() {
    List<String> progress = new ArrayList<>();
    long start = System.nanoTime();
    Capture.Result result =
        capture()
            .path("/q")
            .rate(20)
            .progress(
                line -> {
                  progress.add(line);
                  if (progress.size() == 2) {
                    for (int i = 0; i < 20; i++) {
                      set(String.format("/q/n-%010d", i), "v" + i);
                    }
                  }
                })
            .writeTo(folder.resolve("a"));

    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(2));
    assertThat(progress.get(1)).matches("Read \\d+ nodes");
    assertThat(result.warnings()).anyMatch(line -> line.startsWith("The tree changed"));
  }

  private static void set(String path, String text) {
    try {
      bob.setData(path, bytes(text), -1);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void aFailureNamesItsCauseAndLeavesTheOldFile() throws Exception {
    Path out = Files.writeString(folder.resolve("a.yaml"), "old");
    String nobody = "127.0.0.1:" + Ports.free();

    assertThatThrownBy(() -> capture().path("/absent").writeTo(out))
        .hasMessageContainingAll("/absent", "NoNode");
    assertThatThrownBy(() -> capture().blank("/app/secrets").writeTo(out))
        .hasMessageContaining("/app/secrets");
    assertThatThrownBy(() -> new Capture(nobody).writeTo(out)).hasMessageContaining(nobody);
    assertThatThrownBy(() -> new Capture("zk://x:1")).hasMessageContaining("not a connect string");
    assertThatThrownBy(() -> capture().credentials("hunter2")).hasMessageNotContaining("hunter2");
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      Capture waiting = new Capture("127.0.0.1:" + silent.getLocalPort());
      assertThatThrownBy(() -> waiting.timeout(Duration.ofMillis(300)).writeTo(out))
          .hasMessageContaining("no answer within 300ms");
    }
    assertThat(out).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a.yaml");
  }
}
