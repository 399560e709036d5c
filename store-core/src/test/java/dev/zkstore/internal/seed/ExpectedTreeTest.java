package dev.zkstore.internal.seed;

import static dev.zkstore.internal.seed.SeedTesting.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.model.Tree;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpectedTreeTest {
  private final Tree tree =
      load(
          Seed.yaml(
              """
              /app: {mode: container, sequence: 7}
              /app/db: host=a
              /app/leader: {data: me, mode: ephemeral}
              /locks/a/b: x
              """));

  @TempDir Path folder;

  private ExpectedTree expect(String yaml, String top, String... ignored) throws IOException {
    return ExpectedTree.read(
        Files.writeString(folder.resolve("e.yaml"), yaml), top, List.of(ignored));
  }

  @Test
  void impliedParentsAndIgnoredSubtreesMayBeAnything() throws IOException {
    ExpectedTree expected =
        expect("/app/leader: {data: me, mode: ephemeral}\n/app/db: host=a", "/", "/lock*");

    assertThat(expected.differences(tree)).isEmpty();
    assertThat(expected.actualText(tree)).isEqualTo(expected.expectedText());
  }

  @Test
  void eachDifferenceHasALine() throws IOException {
    ExpectedTree expected =
        expect(
            """
            /app: {sequence: 8, acl: world:anyone:r}
            /app/db: host=b
            /app/gone: x
            """,
            "/app");

    assertThat(expected.differences(tree))
        .containsExactly(
            "/app has the ACL [world:anyone:cdrwa], expected [world:anyone:r]",
            "/app has the mode container, expected persistent",
            "/app has the next sequence number 7, expected 8",
            "/app/db has data \"host=a\", expected \"host=b\"",
            "/app/gone is missing",
            "/app/leader is not expected");
    assertThat(expected.actualText(tree)).isNotEqualTo(expected.expectedText());
  }

  @Test
  void aRewrittenFileIsEqualAndHoldsNothingThatVaries() {
    Path file = folder.resolve("new/e.yaml");
    ExpectedTree.rewrite(file, tree, "/", List.of("/locks/**"));

    assertThat(ExpectedTree.read(file, "/", List.of("/locks/**")).differences(tree)).isEmpty();
    assertThat(file)
        .content()
        .contains("/locks: ")
        .doesNotContain("session", "sequence", "/locks/");
  }

  @Test
  void aRewriteKeepsWhatItDidNotCompareAndItsSequenceChecks() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("e.yaml"), "/app: {sequence: 1}\n/app/leader: old\n/other: x");

    ExpectedTree.rewrite(file, tree, "/app", List.of("/app/leader"));

    assertThat(file)
        .hasContent(
            """
        /app:
          mode: container
          sequence: 7
        /app/db: host=a
        /app/leader: old
        /other: x
        """);
  }

  @Test
  void aMistypedSubtreeNeitherMatchesNorEmptiesTheFile() throws IOException {
    assertThat(expect("/app/db: host=b", "/ap").differences(tree))
        .containsExactly("/ap is in neither the tree nor the file");

    Path file = folder.resolve("e.yaml");
    assertThatThrownBy(() -> ExpectedTree.rewrite(file, tree, "/ap", List.of()))
        .hasMessageContaining("no node /ap");
    assertThat(file).hasContent("/app/db: host=b");
  }

  @Test
  void aMissingFileIsNamed() {
    assertThatThrownBy(() -> ExpectedTree.read(folder.resolve("no.yaml"), "/", List.of()))
        .hasMessageContaining("no.yaml");
  }
}
