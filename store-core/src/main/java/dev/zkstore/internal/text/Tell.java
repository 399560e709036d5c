package dev.zkstore.internal.text;

import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** The core's lines for the user's log. They may hold users' text, so all is made printable. */
public final class Tell {
  private Tell() {}

  public static void info(String message) {
    log(Level.INFO, message, null);
  }

  public static void warning(String message) {
    log(Level.WARNING, message, null);
  }

  public static void error(String message, Throwable cause) {
    log(Level.ERROR, message, cause);
  }

  private static void log(Level level, String message, @Nullable Throwable cause) {
    System.getLogger("dev.zkstore").log(level, Texts.printable(message), cause);
  }
}
