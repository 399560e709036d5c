package dev.zkstore.internal.seed;

import static dev.zkstore.internal.seed.SeedTesting.content;
import static dev.zkstore.internal.seed.SeedTesting.export;
import static dev.zkstore.internal.seed.SeedTesting.file;
import static dev.zkstore.internal.seed.SeedTesting.fixture;
import static dev.zkstore.internal.seed.SeedTesting.load;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Artifacts;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Tree;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlExportTest {
  @Test
  void writesOnlyWhatDiffersFromTheDefaults() throws IOException {
    String yaml =
        """
        /app: ""
        /app/conf: |
          a=1

          b=2
        /app/json: '{"a": 1}'
        /app/key:
          base64: AP8=
          acl:
            - ip:10.0.0.0/8:r
        /app/lease:
          data: null
          ttl: 5m
        /app/queue:
          mode: container
          sequence: 9
        /app/queue/n-0000000003: 007
        """;

    assertThat(export(load(Seed.yaml(yaml)))).isEqualTo(yaml);
    assertThat(export(load())).isEqualTo("{}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rich-3.4.14", "rich-3.9.6", "quorum-leader-3.9.6", "huge-value-3.9.6"})
  void anExportSeedsWhatItsSourceSeeds(String name, @TempDir Path folder) throws IOException {
    Seed source = Seed.of(fixture(name));
    try (Artifacts files = Artifacts.open(fixture(name))) {
      Seed exported = file(folder, "export.yaml", export(files.tree()));

      assertThat(content(load(exported))).isEqualTo(content(load(source)));
      assertThat(content(load(exported.sessions(Seed.Sessions.KEEP))))
          .isEqualTo(content(load(source.sessions(Seed.Sessions.KEEP))));
    }
  }

  @Test
  void aPathTooLongForAnOrdinaryKeyReadsBack() throws IOException {
    Tree tree = load(Seed.node("/" + "n".repeat(3000), "a\nb"), Seed.yaml("/x: {ttl: 1s}"));

    assertThat(content(load(Seed.yaml(export(tree))))).isEqualTo(content(tree));
  }

  @Property(seed = "5", tries = 3000)
  void anyNameAndDataReadBackAndStayText(
      @ForAll("awkward") String name, @ForAll("awkward") String data) throws IOException {
    String path = ZPaths.problem("/" + name) == null ? "/" + name : "/a";
    Tree tree = load(Seed.node(path, data), Seed.node("/b", data), Seed.yaml("/b: {ttl: 1s}"));
    String yaml = export(tree);

    assertThat(content(load(Seed.yaml(yaml)))).isEqualTo(content(tree));
    assertThat(yaml.lines()).allMatch(line -> Texts.printable(line).equals(line));
  }

  @Provide
  Arbitrary<String> awkward() {
    Arbitrary<String> usual = Arbitraries.of("a", " ", "\n", ":", "#", "-", "null", "---", "é");
    Arbitrary<String> rare =
        Arbitraries.of(
            "'", "\"", "\\", "\t", "\r", "\0", "\033", "~", "{", ",", "&", "*", "!", "|", "%", "?",
            "\u0085", "\u00a0", "\u2028", "\u202e", "\ufeff", "\uffff", "😀", "<<", "...");
    return Arbitraries.oneOf(usual, usual, usual, rare)
        .list()
        .ofMaxSize(7)
        .map(parts -> String.join("", parts));
  }
}
