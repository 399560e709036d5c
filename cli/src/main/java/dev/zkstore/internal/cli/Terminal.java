package dev.zkstore.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Messages;
import dev.zkstore.model.ZkStoreException;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.io.output.ProxyOutputStream;

/** Results on one stream; warnings, errors and progress on the other. Safe on any thread. */
final class Terminal implements Messages {
  /** Whoever was reading the results has stopped, as {@code head} does. */
  static final class ClosedPipe extends IOException {
    private static final long serialVersionUID = 1;

    ClosedPipe(IOException cause) {
      super(cause);
    }
  }

  private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();

  final Writer out;
  private final PrintStream err;
  private final boolean showsProgress;
  private long nextProgress;
  private int progressWidth;

  /** Progress is shown once the work has taken {@code progressAfter}, or never if that is empty. */
  Terminal(OutputStream results, OutputStream messages, Optional<Duration> progressAfter) {
    out = new BufferedWriter(new OutputStreamWriter(new Results(results), UTF_8), 1 << 16);
    err = new PrintStream(messages, true, UTF_8);
    showsProgress = progressAfter.isPresent();
    nextProgress = System.nanoTime() + progressAfter.orElse(Duration.ZERO).toNanos();
  }

  // The console is asked only without /proc, and misleads only on JDK 22 to 24, into showing
  // progress.
  @SuppressWarnings("SystemConsoleNull")
  static Terminal ofProcess() {
    // Java only knows whether input and output are both terminals, and progress goes to neither.
    boolean watched =
        target(2)
            .map(target -> target.startsWith("/dev/pts/") || target.startsWith("/dev/tty"))
            .orElseGet(() -> System.console() != null);
    return new Terminal(
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        watched ? Optional.of(Duration.ofSeconds(1)) : Optional.empty());
  }

  /** What a file descriptor is open on, where the system tells. */
  private static Optional<String> target(int descriptor) {
    try {
      return Optional.of(Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** One line of the results. */
  void result(String line) throws IOException {
    print(Texts.printable(line));
  }

  /** Lines of the results that are printable already. */
  void print(String lines) throws IOException {
    out.append(lines).append('\n');
  }

  /** Counts the seconds of work that cannot tell how far it is. */
  @Override
  public <T> T during(String activity, Supplier<T> work) {
    if (!showsProgress) {
      return work.get();
    }
    long start = System.nanoTime();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Runnable tick =
        () ->
            progress(
                activity + ": " + Duration.ofNanos(System.nanoTime() - start).toSeconds() + "s");
    Future<?> ticking = timer.scheduleAtFixedRate(tick, 1, 1, TimeUnit.SECONDS);
    try {
      return work.get();
    } finally {
      ticking.cancel(false);
      timer.shutdown();
    }
  }

  @Override
  public void warn(String message) {
    say("warning: " + message);
  }

  void error(String message) {
    say("error: " + message);
  }

  @Override
  public synchronized void say(String message) {
    clearProgress();
    message.lines().map(Texts::printable).forEach(err::println);
  }

  /** Shows how far the work is, on a line that the next output replaces. */
  @Override
  public synchronized void progress(String text) {
    long now = System.nanoTime();
    if (showsProgress && now - nextProgress >= 0) {
      clearProgress();
      String line = Texts.printable(text);
      err.print(line);
      progressWidth = line.length();
      nextProgress = now + REDRAW_NANOS;
    }
  }

  synchronized void clearProgress() {
    if (progressWidth > 0) {
      err.print('\r' + " ".repeat(progressWidth) + '\r');
      progressWidth = 0;
    }
  }

  /** Tells a reader that has gone from a full disk, which must not pass in silence. */
  private final class Results extends ProxyOutputStream {
    Results(OutputStream target) {
      super(target);
    }

    @Override
    protected void beforeWrite(int count) {
      clearProgress();
    }

    @Override
    protected void handleIOException(IOException e) throws ClosedPipe {
      // The system words the reason in the user's language, so the descriptor is asked too.
      if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")
          || (out instanceof FileOutputStream && target(1).orElse("").startsWith("pipe:"))) {
        throw new ClosedPipe(e);
      }
      throw new ZkStoreException("Cannot write the output: " + e.getMessage(), e);
    }
  }
}
