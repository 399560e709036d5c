package dev.zkstore.internal.tools.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.ZkStore;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Tree;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against our own engine. The conformance tests capture real servers. */
class CaptureTest {
  private static final String SHOP =
      """
      /shop: {data: front, acl: "world:anyone:ra,digest:bob:HASH=:cdrwa"}
      /shop/config/mode: blue
      /shop/config/key: hunter2
      /shop/config/cache: large
      /shop/vault: {data: gold, acl: "digest:bob:HASH=:cdrwa"}
      /shop/vault/open: coins
      """;

  @TempDir Path folder;
  private final ZkStore server = ZkStore.builder().seed(Seed.yaml(SHOP)).start();
  private final Capture capture = new Capture(server.connectString());

  @AfterEach
  void stopServer() {
    server.close();
  }

  private static Tree treeOf(Path seed) {
    try (ZkStore store = ZkStore.builder().seed(seed).start()) {
      return store.tree();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop.yaml", "shop.snapshot"})
  void aFilteredSubtreeLiesBelowParentsWithoutDataOrHashes(String name) {
    Path seed = folder.resolve(name);

    Capture.Result result =
        capture
            .path("/shop/config")
            .drop("/shop/config/cache")
            .blank("/shop/config/key")
            .writeTo(seed);

    Tree tree = treeOf(seed);
    assertThat(result.nodes()).isEqualTo(3);
    assertThat(tree.children("/shop/config")).containsExactlyInAnyOrder("mode", "key");
    assertThat(tree.get("/shop/config/mode").text()).isEqualTo("blue");
    assertThat(tree.get("/shop/config/key").data()).isEqualTo(Data.EMPTY);
    assertThat(tree.get("/shop").data().size()).isZero();
    assertThat(tree.get("/shop").acl())
        .containsExactly(Acl.parse("world:anyone:ra"), Acl.parse("digest:bob:x:cdrwa"));
    assertThat(result.warnings())
        .anyMatch(line -> line.startsWith("No password matches at /shop:"));
  }

  @Test
  void whatItMayNotReadIsNamed() {
    Path seed = folder.resolve("shop.yaml");

    assertThat(capture.writeTo(seed).warnings())
        .anyMatch(line -> line.startsWith("Not allowed to read /shop/vault,"));
    assertThat(treeOf(seed).children("/shop")).containsExactly("config");
    assertThat(capture.path("/shop/vault/open").writeTo(seed).warnings())
        .anyMatch(line -> line.startsWith("Not allowed to read the ACL of /shop/vault,"));
  }

  @Test
  void aRefusalNamesItsCauseAndLeavesTheOldFile() throws IOException {
    Path seed = Files.writeString(folder.resolve("shop.yaml"), "old");

    assertThatThrownBy(() -> capture.rate(-1)).hasMessageContaining("The rate -1 is below 0");
    assertThatThrownBy(() -> capture.timeout(Duration.ZERO)).hasMessageContaining("1ms to 1d");
    assertThatThrownBy(() -> capture.writeTo(folder.resolve("shop.zip")))
        .hasMessageContaining("shop.zip\". Name a file such as");
    assertThatThrownBy(() -> capture.blank("/shop/typo").writeTo(seed))
        .hasMessageContaining("A filter names \"/shop/typo\"");
    assertThat(seed).hasContent("old");
  }
}
