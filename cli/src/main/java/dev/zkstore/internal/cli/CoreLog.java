package dev.zkstore.internal.cli;

import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Shows what the core logs as plain lines among the command's own warnings. */
final class CoreLog extends Handler {
  private final Terminal terminal;

  private CoreLog(Terminal terminal) {
    this.terminal = terminal;
  }

  static void sendTo(Terminal terminal) {
    LogManager.getLogManager().reset();
    Logger.getLogger("").addHandler(new CoreLog(terminal));
  }

  @Override
  public void publish(LogRecord entry) {
    String message = new SimpleFormatter().formatMessage(entry);
    if (entry.getThrown() != null) {
      message += ": " + entry.getThrown();
    }
    if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
      terminal.warn(message);
    } else {
      terminal.say(message);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
