package dev.zkstore.internal.maven;

import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.apache.maven.plugin.logging.Log;

/** Shows what the core logs as Maven's own lines, so that {@code -q} and {@code -l} apply. */
final class CoreLog extends Handler {
  /** Held because the JDK forgets the handlers of a logger that nobody refers to. */
  private static final Logger CORE = Logger.getLogger("dev.zkstore");

  private final Formatter formatter = new SimpleFormatter();
  private final Log log;

  private CoreLog(Log log) {
    this.log = log;
  }

  static void sendTo(Log log) {
    synchronized (CORE) {
      if (CORE.getHandlers().length == 0) {
        CORE.addHandler(new CoreLog(log));
        CORE.setUseParentHandlers(false);
      }
    }
  }

  @Override
  public void publish(LogRecord entry) {
    String message = formatter.formatMessage(entry);
    if (entry.getLevel().intValue() < Level.WARNING.intValue()) {
      log.info(message);
    } else if (entry.getThrown() == null) {
      log.warn(message);
    } else {
      log.warn(message, entry.getThrown());
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
