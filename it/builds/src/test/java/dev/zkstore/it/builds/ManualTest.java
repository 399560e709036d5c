package dev.zkstore.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual and the README lead nowhere dead, and quote only what the build runs. */
class ManualTest {
  private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  private static final Path MANUAL = ROOT.resolve("src-site/markdown");

  static List<Path> manual() throws IOException {
    try (Stream<Path> files = Files.list(MANUAL)) {
      return files.sorted().toList();
    }
  }

  static Stream<Path> pages() throws IOException {
    return Stream.concat(manual().stream(), Stream.of(ROOT.resolve("README.md")));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void relativeLinksLeadToAPageAndAHeading(Path page) throws IOException {
    List<String> dead = new ArrayList<>();
    for (String link : Page.read(page).links) {
      if (!link.matches("[a-z]+:.*") && !leadsSomewhere(page, link)) {
        dead.add(link);
      }
    }
    assertThat(dead).as("dead links in %s", page).isEmpty();
  }

  private static boolean leadsSomewhere(Path page, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
    if (page.startsWith(MANUAL) && !(target.startsWith(MANUAL) && Files.exists(target))) {
      return target.startsWith(MANUAL) && isGeneratedOrCopied(parts[0]);
    }
    return Files.exists(target)
        && (parts.length == 1 || Page.read(target).anchors.contains(parts[1]));
  }

  private static boolean isGeneratedOrCopied(String path) {
    return List.of("apidocs/index.html", "plugin-info.html").contains(path)
        || (path.endsWith("-mojo.html") && goals().contains(path.replace("-mojo.html", "")))
        || Files.exists(ROOT.resolve("src-site/resources").resolve(path));
  }

  private static List<String> goals() {
    try (var descriptor = ManualTest.class.getResourceAsStream("/META-INF/maven/plugin.xml")) {
      return matches("<goal>(.*)</goal>", new String(descriptor.readAllBytes(), "UTF-8"));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void snippetsAreExcerptsOfTheirSources(Path page) throws IOException {
    List<Page.Snippet> stale = new ArrayList<>();
    for (Page.Snippet snippet : Page.read(page).snippets) {
      Path source = ROOT.resolve(snippet.source());
      if (!Files.exists(source) || !snippet.isIn(Files.readString(source))) {
        stale.add(snippet);
      }
    }
    assertThat(stale).as("snippets in %s that are not in their source", page).isEmpty();
  }

  @Test
  void snippetMaySkipLinesOnlyAtAnEllipsis() {
    String file = "a\n  b\n\nc\nd\n";
    assertThat(new Page.Snippet("", "b\nc").isIn(file)).isTrue();
    assertThat(new Page.Snippet("", "a\n // ...\nd\n// ...").isIn(file)).isTrue();
    assertThat(new Page.Snippet("", "a\nc").isIn(file)).isFalse();
    assertThat(new Page.Snippet("", "c\n<!-- ... -->\na").isIn(file)).isFalse();
    assertThat(new Page.Snippet("", "").isIn(file)).isFalse();
  }

  @Test
  void menuListsExactlyThePages() throws IOException {
    List<String> listed =
        matches(
            "<item .*href=\"([\\w-]+)\\.html\"",
            Files.readString(ROOT.resolve("src-site/site.xml")));
    assertThat(
            listed.stream()
                .filter(name -> !name.equals("plugin-info"))
                .map(name -> MANUAL.resolve(name + ".md")))
        .containsExactlyInAnyOrderElementsOf(manual());
  }

  @Test
  void mavenPageLinksEveryGoal() throws IOException {
    assertThat(Page.read(MANUAL.resolve("maven.md")).links)
        .containsAll(goals().stream().map(goal -> goal + "-mojo.html").toList());
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
