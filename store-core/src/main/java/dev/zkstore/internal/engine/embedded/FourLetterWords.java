package dev.zkstore.internal.engine.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;

/** Recognises the four-letter words, and answers each with the text that its known parsers read. */
final class FourLetterWords {
  private static final List<String> WORDS =
      List.of(
          "conf", "cons", "crst", "dirs", "dump", "envi", "gtmk", "hash", "isro", "mntr", "ruok",
          "srst", "srvr", "stat", "stmk", "wchc", "wchp", "wchs");

  private final EmbeddedServer server;

  private long traceMask = 306;

  FourLetterWords(EmbeddedServer server) {
    this.server = server;
  }

  /** False if the connection does not start with a known word. */
  boolean answer(ServedConnection asker, ByteBuffer input) {
    String word = ISO_8859_1.decode(input.slice(0, 4)).toString();
    if (!WORDS.contains(word)) {
      return false;
    }
    boolean allowed = isAllowed(word);
    if (allowed && word.equals("stmk")) {
      if (input.remaining() < 12) {
        return true;
      }
      traceMask = input.getLong(4);
    }
    asker.countReceived();
    byte[] text =
        (allowed
                ? text(word, asker)
                : word + " is not executed because it is not in the whitelist.\n")
            .getBytes(UTF_8);
    asker.nextFrame().writeRaw(text, 0, text.length);
    asker.hangUp();
    return true;
  }

  private boolean isAllowed(String word) {
    List<String> allowed = server.settings.words();
    // Read-only clients poll isro, so a server that can be read-only always answers it.
    return allowed.contains("*")
        || allowed.contains(word)
        || word.equals("srvr")
        || (word.equals("isro") && server.service.isReadOnly());
  }

  private String text(String word, ServedConnection asker) {
    ServerReport report = new ServerReport(server, server.traffic);
    return switch (word) {
      case "ruok" -> "imok";
      case "isro" -> server.service.isReadOnly() ? "ro" : "rw";
      case "srvr" -> report.summary("");
      case "stat" -> report.summary("Clients:\n" + report.connections(asker, false));
      case "cons" -> report.connections(asker, true);
      case "mntr" -> report.metrics();
      case "conf" -> report.configuration();
      case "dirs" -> report.directories();
      case "envi" -> ServerReport.environment();
      case "dump" -> SessionReport.dump(server);
      case "wchs" -> SessionReport.watchSummary(server.service.watches());
      case "wchc" -> SessionReport.watchesBySession(server.service.watches());
      case "wchp" -> SessionReport.watchesByPath(server.service.watches());
      case "crst" -> {
        server.connections.forEach(connection -> connection.traffic = new Counters());
        yield "Connection stats reset.\n";
      }
      case "srst" -> {
        server.traffic = new Counters();
        yield "Server stats reset.\n";
      }
      case "gtmk", "stmk" -> Long.toString(traceMask);
      default -> "";
    };
  }
}
