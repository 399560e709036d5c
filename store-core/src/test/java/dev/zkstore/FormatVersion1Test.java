package dev.zkstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.fault.Fault;
import dev.zkstore.fault.Firing;
import dev.zkstore.internal.disk.Fixtures;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.tools.report.Report;
import dev.zkstore.model.Tree;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the first release stored opens whole. */
class FormatVersion1Test {
  @TempDir Path stored;

  @BeforeEach
  void copyWhatWasStored() throws Exception {
    FileUtils.copyDirectory(
        Path.of(getClass().getResource("/format-1").toURI()).toFile(), stored.toFile());
  }

  private List<String> answer(String name) throws IOException {
    return Files.readAllLines(stored.resolve("answers/" + name + ".jsonl"));
  }

  @ParameterizedTest
  @CsvSource({
    "kept, '', 0x19",
    "kept/before-reset-1, -before-reset, 0x9",
    "attached.zip, '', 0x19"
  })
  void givesItsTreeItsTxnsAndItsFaults(String name, String part, long firstFault)
      throws IOException {
    Path path = stored.resolve(name);
    try (Artifacts files = Artifacts.open(path);
        Source source = Source.open(path)) {
      assertThat(Fixtures.lines(files.tree())).isEqualTo(answer("tree" + part));
      assertThat(files.startingTree().get("/app/mode").text()).isEqualTo("blue");
      assertThat(files.log().stream().map(Fixtures::line))
          .zipSatisfy(
              answer("log" + part),
              (ours, theirs) ->
                  assertThat(theirs).startsWith(ours.replaceFirst("(,\"ops\".*|})$", "")));
      assertThat(files.log().stream().reduce(files.startingTree(), Tree::apply, (a, b) -> b))
          .isEqualTo(files.tree());
      assertThat(files.firedFaults())
          .extracting(Firing::fault)
          .containsExactly(
              Fault.parse("fail op=delete error=NoAuth times=1"),
              Fault.parse("delay by=5ms op=getData,exists path=/app/** after=1 times=1"),
              Fault.parse("lose-reply op=setData path=/app/mode times=1 then=expire-session"));
      assertThat(files.firedFaults())
          .extracting(Firing::request)
          .containsExactly("delete /app/old", "exists /app/名", "setData /app/mode");
      assertThat(files.firedFaults().get(0).zxid()).isEqualTo(firstFault);
      assertThat(files.warnings()).isEmpty();
      assertThat(source.verify().findings()).isEmpty();
      Path page = stored.resolve("report.html");
      Report.write(files, name, null, page);
      assertThat(page).content(UTF_8).contains("then=expire-session");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"kept", "attached.zip", "snapshot-only.zip", "exported.yaml"})
  void seedsAStore(String name) {
    try (ZkStore store =
        ZkStore.builder()
            .seed(Seed.of(stored.resolve(name)).sessions(Seed.Sessions.KEEP))
            .start()) {
      assertThat(contents(store.tree()))
          .hasSize(8)
          .isEqualTo(contents(Artifacts.open(stored.resolve("kept")).tree()));
    }
  }

  private static List<String> contents(Tree tree) {
    return tree.walk("/app")
        .map(
            node ->
                List.of(
                        node.path(),
                        Arrays.toString(node.data().bytes()),
                        node.acl(),
                        node.mode(),
                        node.ttl())
                    .toString())
        .sorted()
        .toList();
  }

  @Test
  void reopensAndResetsWithoutTouchingItsPast() throws IOException {
    Path kept = stored.resolve("kept");
    try (ZkStore store = ZkStore.builder().dataDir(kept).start()) {
      assertThat(Fixtures.lines(store.startingTree())).isEqualTo(answer("tree"));
      store.reset();
    }

    assertThat(Fixtures.lines(Artifacts.open(kept.resolve("before-reset-1")).tree()))
        .isEqualTo(answer("tree-before-reset"));
    assertThat(Artifacts.open(kept.resolve("before-reset-2")).firedFaults()).hasSize(3);
  }
}
