package dev.zkstore.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.History;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.tools.Input;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes a history as one HTML file that loads nothing from outside. */
public final class Report {
  private Report() {}

  /** Writes a store's page with a test's failure at the top, replacing any file of that name. */
  public static void write(History history, String title, @Nullable String failure, Path html) {
    List<Path> sources = history.directory().map(DataFiles::ofStore).orElse(List.of());
    write(history, title, failure, OutputFile.at(html).from(sources));
  }

  /** Writes the page of what a user has named, and warns of all that it leaves out. */
  public static void write(Input input, String title, OutputFile html) {
    History history = input.history();
    input.sayWhatIsLeftOutOf("the report");
    input
        .messages()
        .during("Replaying", () -> write(history, title, null, html))
        .forEach(input::warn);
  }

  private static List<String> write(
      History history, String title, @Nullable String failure, OutputFile html) {
    PageData.Page page = PageData.of(history, title, failure, Limits.DEFAULT);
    html.writeText(out -> write(page.json(), out));
    return page.notes();
  }

  static void write(String json, Writer out) throws IOException {
    String script = "";
    for (String part : List.of("model", "marks", "timeline", "list", "tree", "page")) {
      script += resource(part + ".js");
    }
    String page =
        resource("page.html")
            .replace("@HASH@", sha256(script))
            .replace("@STYLE@", resource("page.css"))
            .replace("@SCRIPT@", script);
    int slot = page.indexOf("@DATA@");
    out.append(page, 0, slot);
    // Users' text is all in here, and with no "<" it can neither end the element nor open one.
    out.append(json.replace("<", "\\u003c"));
    out.append(page, slot + "@DATA@".length(), page.length());
  }

  private static String resource(String name) throws IOException {
    // A browser hashes the script after it has made its line ends LF.
    return IOUtils.toString(Report.class.getResource(name), UTF_8).replace("\r\n", "\n");
  }

  private static String sha256(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
