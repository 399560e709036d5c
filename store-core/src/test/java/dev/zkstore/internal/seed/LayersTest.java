package dev.zkstore.internal.seed;

import static dev.zkstore.internal.seed.SeedTesting.content;
import static dev.zkstore.internal.seed.SeedTesting.file;
import static dev.zkstore.internal.seed.SeedTesting.load;
import static dev.zkstore.internal.seed.SeedTesting.paths;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Tree;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayersTest {
  private static final String APP =
      """
      /app: top
      /app/db: {data: host=a, acl: world:anyone:r}
      /app/locks/l: x
      /app/secrets/key: hunter2
      /apple: y
      """;

  @TempDir Path folder;

  private Seed snapshot(String name, String yaml, long zxid) {
    Snapshots.write(load(Seed.yaml(yaml)).withZxid(zxid), folder.resolve(name));
    return Seed.of(folder.resolve(name));
  }

  private Seed app(String name) {
    return name.endsWith(".yaml") ? file(folder, name, APP) : snapshot(name, APP, 9);
  }

  @Test
  void textOverASnapshotChangesOnlyWhatItNames() {
    Tree tree =
        load(
            app("prod"), Seed.node("/app/db", "host=b"), Seed.yaml("/app: {acl: world:anyone:rc}"));

    assertThat(tree.get("/app/db").text()).isEqualTo("host=b");
    assertThat(tree.get("/app/db").acl()).containsExactly(Acl.parse("world:anyone:r"));
    assertThat(tree.get("/app").text()).isEqualTo("top");
    assertThat(tree.zxid()).isEqualTo(9);
  }

  @Test
  void aSnapshotOverOthersWinsButNoCounterOrZxidGoesBack() {
    Tree tree =
        load(
            snapshot("lower", "/: root\n/q: {data: old, sequence: 50}\n/q/a: x", 70),
            snapshot("upper", "/q: new\n/q/b: y", 9));

    assertThat(paths(tree)).containsExactly("/", "/q", "/q/a", "/q/b");
    assertThat(tree.get("/").text()).isEqualTo("root");
    assertThat(tree.get("/q").text()).isEqualTo("new");
    assertThat(tree.get("/q").nextSequence()).isEqualTo(50);
    assertThat(tree.zxid()).isEqualTo(70);
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.yaml", "prod.snapshot"})
  void filtersActOnTheirOwnSeedAlone(String name) {
    Seed filtered = app(name).keep("/app").drop("/app/locks").blank("/app/secrets").openAcls();
    Tree tree = load(Seed.node("/mine", "z"), filtered);

    assertThat(paths(tree))
        .containsExactly("/", "/app", "/app/db", "/app/secrets", "/app/secrets/key", "/mine");
    assertThat(tree.get("/app/secrets/key").data()).isEqualTo(Data.EMPTY);
    assertThat(tree.get("/app/db").text()).isEqualTo("host=a");
    assertThat(tree.get("/app/db").acl()).isEqualTo(Acl.OPEN);
    assertThat(load(filtered).children("/zookeeper")).containsExactly("config", "quota");
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.yaml", "prod.snapshot"})
  void aMistypedFilterIsRefused(String name) {
    assertThatThrownBy(() -> load(app(name).blank("/app/secret")))
        .hasMessageContainingAll(name, "\"/app/secret\"", "no such node");
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.yaml", "prod.snapshot"})
  void anySeedCanBePlacedLowerDown(String name) {
    assertThat(paths(load(app(name).keep("/apple").under("/x/y"))))
        .containsExactly("/", "/x", "/x/y", "/x/y/apple");
  }

  @Test
  void quotaUsageCountsAllLayers() {
    Tree tree = load(file(folder, "q.zk", "create /a\nsetquota -n 5 /a"), Seed.node("/a/b", "xyz"));

    assertThat(tree.get("/zookeeper/quota/a/zookeeper_stats").text()).isEqualTo("count=2,bytes=3");
  }

  @Test
  void aFolderOfFilesBecomesASubtree() {
    file(folder, "conf/schema.xml", "<a/>\r\n");
    file(folder, "conf/lang/en.txt", "the");
    file(folder, "conf/zookeeper/x", "");
    file(folder, "conf/empty/.gitkeep", "");
    file(folder, "conf/.git/HEAD", "");
    Seed conf = Seed.of(folder.resolve("conf"));
    Tree tree = load(conf.under("/configs/c"));

    assertThat(tree.children("/configs/c"))
        .containsExactly("empty", "lang", "schema.xml", "zookeeper");
    assertThat(tree.get("/configs/c/schema.xml").text()).isEqualTo("<a/>\r\n");
    assertThat(tree.get("/configs/c/lang/en.txt").text()).isEqualTo("the");
    assertThat(tree.children("/configs/c/empty")).isEmpty();
    assertThatThrownBy(() -> load(conf)).hasMessageContaining("under=");
  }

  @Test
  void everyKindOfSeedCanLieInAJar() throws IOException {
    app("prod");
    Path jar = folder.resolve("my seeds.jar");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      Files.createDirectories(zip.getPath("data/version-2"));
      Files.copy(folder.resolve("prod"), zip.getPath("data/version-2/snapshot.9"));
      Files.createDirectories(zip.getPath("s"));
      Files.createDirectories(zip.getPath("conf"));
      Files.writeString(zip.getPath("s/a b.yaml"), "/y: {file: ../conf/x.txt}");
      Files.writeString(zip.getPath("s/a.zk"), "create /z");
      Files.writeString(zip.getPath("conf/x.txt"), "text");
      Files.writeString(zip.getPath("junk"), "no snapshot");
    }
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      Tree tree = fromJar(loader, "data", "/s/a b.yaml", "s/a.zk", "conf/ under=/c");

      assertThat(tree.get("/app/db").text()).isEqualTo("host=a");
      assertThat(tree.get("/y").text()).isEqualTo("text");
      assertThat(tree.get("/c/x.txt").text()).isEqualTo("text");
      assertThat(tree.exists("/z")).isTrue();
      assertThat(content(fromJar(loader, "data/version-2/snapshot.9")))
          .isEqualTo(content(load(Seed.yaml(APP))));
      assertThat(Seeds.load(List.of(Seed.parse("classpath:data")), loader).files())
          .containsExactly(jar);
      assertThatThrownBy(() -> fromJar(loader, "junk"))
          .hasMessageContaining("classpath:junk")
          .hasMessageNotContaining("zkstore-seed");
    }
  }

  private static State fromJar(ClassLoader loader, String... names) {
    List<Seed> seeds = List.of(names).stream().map(n -> Seed.parse("classpath:" + n)).toList();
    return Seeds.load(seeds, loader).start().state();
  }

  @Test
  void aSeedThatCannotBeFoundSaysWhy() {
    assertThatThrownBy(() -> load(Seed.parse("mvn:g:a:1")))
        .hasMessageContainingAll("mvn:g:a:1", "zkstore-maven-plugin");
    assertThatThrownBy(() -> load(Seed.parse("classpath:no.yaml")))
        .hasMessageContainingAll("no.yaml", "class path");
    assertThatThrownBy(() -> load(Seed.parse("no.snapshot")))
        .hasMessageContaining(Path.of("no.snapshot").toAbsolutePath().toString());
  }
}
