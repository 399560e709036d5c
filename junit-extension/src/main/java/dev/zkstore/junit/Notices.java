package dev.zkstore.junit;

import dev.zkstore.internal.text.Texts;
import java.lang.System.Logger.Level;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What the extension tells the user. */
final class Notices {
  private Notices() {}

  static void info(String message) {
    log(Level.INFO, message);
  }

  /** Goes to the log too, since Surefire shows no report entry. */
  static void warn(ExtensionContext context, String key, String message) {
    log(Level.WARNING, message);
    context.publishReportEntry(key, message);
  }

  private static void log(Level level, String message) {
    System.getLogger(Notices.class.getPackageName()).log(level, Texts.printable(message));
  }
}
