package dev.zkstore.it.builds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** What a Markdown page links to, can be linked by, and quotes. */
final class Page extends AbstractVisitor {
  private static final Pattern FROM = Pattern.compile("<!-- from: (\\S+) -->");

  final List<String> links = new ArrayList<>();
  final List<String> anchors = new ArrayList<>();
  final List<Snippet> snippets = new ArrayList<>();

  /**
   * A fenced block and the file that it claims to quote. Its text is empty if there is no fence.
   */
  record Snippet(String source, String text) {
    /** Whether the lines are in the file, in order, with gaps only at an ellipsis. */
    boolean isIn(String file) {
      String rest = "\n" + withoutLayout(file) + "\n";
      for (String run : text.split("(?m)^\\s*(// \\.\\.\\.|<!-- \\.\\.\\. -->)\\s*$")) {
        String lines = "\n" + withoutLayout(run);
        int at = run.isBlank() ? 0 : rest.indexOf(lines + "\n");
        if (at < 0) {
          return false;
        }
        rest = rest.substring(run.isBlank() ? 0 : at + lines.length());
      }
      return !text.isBlank();
    }

    private static String withoutLayout(String text) {
      return String.join("\n", text.lines().map(String::strip).filter(s -> !s.isEmpty()).toList());
    }
  }

  static Page read(Path file) throws IOException {
    Page page = new Page();
    Parser.builder().build().parse(Files.readString(file)).accept(page);
    return page;
  }

  @Override
  public void visit(Link link) {
    links.add(link.getDestination());
    visitChildren(link);
  }

  @Override
  public void visit(Image image) {
    links.add(image.getDestination());
  }

  @Override
  public void visit(Heading heading) {
    // The text renderer puts code in quotes, which go with the other punctuation.
    String text = TextContentRenderer.builder().build().render(heading).strip();
    anchors.add(
        text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'));
    visitChildren(heading);
  }

  @Override
  public void visit(HtmlBlock comment) {
    Matcher from = FROM.matcher(comment.getLiteral());
    if (from.find()) {
      snippets.add(
          new Snippet(
              from.group(1),
              comment.getNext() instanceof FencedCodeBlock fence ? fence.getLiteral() : ""));
    }
  }
}
