package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.disk.log.LogFollower;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.log.LogRecord;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.tools.Input;
import java.io.Flushable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Prints the txns of a source as it reads them, holding one at a time. */
public final class LogPrinter {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Input input;
  private final LogFilter filter;
  private final Format format;
  private final IoConsumer<String> out;
  private final LogFormatterText logFormatter = new LogFormatterText();
  private long printed;
  private boolean resetSinceLastLine;

  public LogPrinter(Input input, LogFilter filter, Format format, IoConsumer<String> out) {
    this.input = input;
    this.filter = filter;
    this.format = format;
    this.out = out;
  }

  /** Prints what the filter selects. At damage it throws, having printed all that came before. */
  public void print() throws IOException {
    List<Source> logged = input.parts().stream().filter(part -> !part.logs().isEmpty()).toList();
    if (logged.isEmpty()) {
      input.files().warnings().forEach(input::warn);
      input.warn(input.files() + " holds no log");
      return;
    }
    begin(logged.get(0));
    for (Source part : logged) {
      if (!offerAll(part)) {
        break;
      }
    }
    end();
  }

  /**
   * Goes on printing as a server writes, until the filter's range ends or the thread is
   * interrupted.
   */
  public void follow(Flushable printedSoFar) throws IOException {
    Source source = input.files();
    source.warnings().forEach(input::warn);
    input.sayWhatIsLeftOutOf("following it");
    LogFollower follower = source.follow(filter.afterZxid(), input::warn);
    begin(source);
    while (!Thread.currentThread().isInterrupted()) {
      LogRecord entry = follower.poll();
      if (entry == null) {
        printedSoFar.flush();
        // File events miss network and container mounts, where servers' files often are.
        LockSupport.parkNanos(POLL.toNanos());
      } else if (!offer(entry)) {
        break;
      }
    }
    end();
  }

  private void begin(Source source) throws IOException {
    if (format == Format.ZOOKEEPER && !source.logs().isEmpty()) {
      LogReader first = source.firstLog();
      out.accept(
          "ZooKeeper Transactional Log File with dbid %s txnlog format version %s"
              .formatted(first.dbid(), first.version()));
    }
  }

  private boolean offerAll(Source part) throws IOException {
    part.warnings().forEach(input::warn);
    resetSinceLastLine = printed > 0;
    for (LogRecord entry : part.records(input::warn)) {
      if (!offer(entry)) {
        return false;
      }
    }
    return true;
  }

  /** Prints a record if it is selected, and says whether to go on. */
  private boolean offer(LogRecord entry) throws IOException {
    if (filter.isPast(entry.txn())) {
      return false;
    }
    if (filter.selects(entry.txn())) {
      if (resetSinceLastLine && format == Format.TEXT) {
        out.accept("(reset to the seed)");
      } else if (resetSinceLastLine) {
        input.warn("The store was reset to its seed between some of these txns");
      }
      resetSinceLastLine = false;
      switch (format) {
        case TEXT -> out.accept(TxnText.text(entry.txn()));
        case JSONL -> out.accept(TxnText.json(entry.txn()).toString());
        case ZOOKEEPER -> out.accept(logFormatter.lines(entry));
      }
      printed++;
    }
    return !filter.isLast(entry.txn());
  }

  private void end() throws IOException {
    if (format == Format.ZOOKEEPER) {
      out.accept("EOF reached after " + printed + " txns.");
    }
  }
}
