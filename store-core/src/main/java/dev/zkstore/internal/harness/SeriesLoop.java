package dev.zkstore.internal.harness;

import dev.zkstore.internal.explore.Inconclusive;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.explore.Series;
import dev.zkstore.internal.explore.SeriesHost;
import dev.zkstore.internal.text.Problems;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries a sweep or an exploration out inside one test, for a framework that cannot add tests as
 * it goes. The test fails once, for all the runs that did.
 */
public final class SeriesLoop {
  private final SeriesScope series;
  private final Map<String, Throwable> failures = new LinkedHashMap<>();
  private @Nullable Throwable firstAbort;
  private int runs;
  private boolean passed;

  /** Runs the test's code once, with its set-up and tear-down. */
  public interface Execution {
    /**
     * Does so through {@link SeriesLoop#phases}.
     *
     * @param attach takes the store that is swept or explored, before any of that code runs
     */
    void execute(Run run, TestScope scope, Consumer<Declaration> attach) throws Throwable;
  }

  private SeriesLoop(SeriesScope series) {
    this.series = series;
  }

  /**
   * Returns if a run passed and none failed.
   *
   * @throws Inconclusive if every run was aborted
   */
  public static void run(
      TestScope test,
      String key,
      Predicate<Throwable> assumption,
      Function<SeriesHost, Series> source,
      Execution execution) {
    SeriesScope scope = test.asSeries(key, assumption.or(Inconclusive.class::isInstance));
    SeriesLoop loop = new SeriesLoop(scope);
    Series series = source.apply(scope);
    try {
      int number = 1;
      for (Run run = series.next(); run != null; run = series.next(), number++) {
        if (run.skipReason().isEmpty()) {
          loop.once(run, test.again(number, run.name()), execution);
        }
      }
    } catch (RuntimeException | AssertionError e) {
      if (loop.failures.isEmpty()) {
        throw e;
      }
      AssertionError all = loop.summary();
      all.addSuppressed(e);
      throw all;
    }
    if (!loop.failures.isEmpty()) {
      throw loop.summary();
    } else if (!loop.passed) {
      Throwable abort = loop.firstAbort;
      throw new Inconclusive(
          abort == null ? "No run was made" : String.valueOf(abort.getMessage()));
    }
  }

  private void once(Run run, TestScope scope, Execution execution) {
    runs++;

    if (run.isTrial()) {
      scope.trial();
    }
    AtomicReference<Run.Remains> remains = new AtomicReference<>();
    Consumer<Declaration> attach = store -> remains.set(series.attach(run, scope, store));
    Throwable thrown = after(null, () -> execution.execute(run, scope, attach));
    Throwable ofTest = thrown;
    Run.Remains left = remains.get();
    if (left != null) {
      thrown = after(thrown, () -> run.conclude(ofTest, left));
    }
    Outcome outcome = Outcome.of(thrown, series::aborts);
    thrown = after(thrown, () -> scope.end(outcome));
    run.ended(thrown);
    note(thrown, scope, run);
    if (thrown instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
      throw Problems.of("%s was interrupted", series.name());
    }
  }

  private void note(@Nullable Throwable thrown, TestScope scope, Run run) {
    if (thrown == null) {
      passed = true;
    } else if (series.aborts(thrown)) {
      firstAbort = firstAbort == null ? thrown : firstAbort;
    } else {
      failures.put(scope.name().invocation(), thrown);
      if (run.isTrial()) {
        // A long search must not keep a finding to itself until the end.
        String.valueOf(thrown.getMessage()).lines().forEach(series::warn);
      }
    }
  }

  /** What has been thrown once this step has run too. A failure takes the place of an abort. */
  private @Nullable Throwable after(@Nullable Throwable earlier, Run.Body step) {
    try {
      step.run();
      return earlier;
    } catch (Throwable e) {
      return earlier != null && series.aborts(earlier) && !series.aborts(e) ? e : both(earlier, e);
    }
  }

  private static Throwable both(@Nullable Throwable earlier, Throwable later) {
    if (earlier != null && !earlier.equals(later)) {
      earlier.addSuppressed(later);
    }
    return earlier == null ? later : earlier;
  }

  private AssertionError summary() {
    StringBuilder text =
        new StringBuilder(
            "%d of the %d runs of %s failed".formatted(failures.size(), runs, series.name()));
    failures.forEach((name, e) -> text.append("\n" + name + ": " + e));
    List<Throwable> all = List.copyOf(failures.values());
    AssertionError summary = new AssertionError(text.toString(), all.get(0));
    all.stream().skip(1).forEach(summary::addSuppressed);
    return summary;
  }

  /** Runs the set-up until it throws, then the test, and then all of the tear-down. */
  public static void phases(Run run, List<Run.Body> setUp, Run.Body test, List<Run.Body> tearDown)
      throws Throwable {
    Throwable thrown = null;
    try {
      for (Run.Body piece : setUp) {
        run.setUp(piece);
      }
      run.test(test);
    } catch (Throwable e) {
      thrown = e;
    }
    for (Run.Body piece : tearDown) {
      try {
        run.tearDown(piece);
      } catch (Throwable e) {
        thrown = thrown instanceof Inconclusive ? e : both(thrown, e);
      }
    }
    if (thrown != null) {
      throw thrown;
    }
  }
}
