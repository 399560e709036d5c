package dev.zkstore.junit4;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.annotations.PlainAnnotations;
import dev.zkstore.internal.annotations.SeriesAnnotation;
import dev.zkstore.internal.harness.Outcome;
import dev.zkstore.internal.text.Problems;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.AssumptionViolatedException;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.model.Statement;

/**
 * Tells a class rule how each test ended, which JUnit does not. Without it a failed test would get
 * no report, and {@code Keep.ON_FAILURE} would delete its files.
 */
@RunListener.ThreadSafe
final class ClassWatch extends RunListener implements AutoCloseable {
  private final Level level;
  private final @Nullable RunNotifier notifier;
  private final Set<Description> tests = new LinkedHashSet<>();
  private final Set<Description> started = ConcurrentHashMap.newKeySet();
  private final Map<Description, Outcome> outcomes = new ConcurrentHashMap<>();
  private final Map<Description, Set<ZkStoreRule>> served = new ConcurrentHashMap<>();

  /** JUnit would only drop a listener that throws, so the class fails for it in the end. */
  private volatile @Nullable RuntimeException problem;

  ClassWatch(Description type, Statement base, Level level) {
    this.level = level;
    collect(type);
    notifier = notifierIn(base, Collections.newSetFromMap(new IdentityHashMap<>()));
    if (notifier != null) {
      notifier.addListener(this);
    }
  }

  private void collect(Description description) {
    if (description.getMethodName() != null && description.isTest()) {
      tests.add(description);
    }
    description.getChildren().forEach(this::collect);
  }

  /** The innermost statement of a class holds the notifier, and each other one the next. */
  private static @Nullable RunNotifier notifierIn(Statement statement, Set<Object> seen) {
    for (Class<?> type = statement.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        Object value = valueOf(field, statement);
        if (value instanceof Statement inner && seen.add(inner)) {
          value = notifierIn(inner, seen);
        }
        if (value instanceof RunNotifier found) {
          return found;
        }
      }
    }
    return null;
  }

  private static @Nullable Object valueOf(Field field, Object owner) {
    try {
      return field.trySetAccessible() ? field.get(owner) : null;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  boolean covers(Description test) {
    return tests.contains(test);
  }

  /** This rule is around the test too, and so knows its outcome. */
  void served(Description test, ZkStoreRule rule) {
    served.computeIfAbsent(test, unused -> ConcurrentHashMap.newKeySet()).add(rule);
  }

  @Override
  public void testStarted(Description test) {
    started.add(test);
  }

  @Override
  public void testFailure(Failure failure) {
    outcomes.putIfAbsent(failure.getDescription(), new Outcome(failure.getException(), false));
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    outcomes.putIfAbsent(failure.getDescription(), Outcome.ABORTED);
  }

  @Override
  public void testFinished(Description test) {
    Outcome outcome = Objects.requireNonNullElse(outcomes.remove(test), Outcome.PASSED);
    if (!covers(test)) {
      return;
    }
    try {
      Set<ZkStoreRule> rules = served.getOrDefault(test, Set.of());
      level.afterUnserved(test, rules, outcome);
      Optional<SeriesAnnotation> series =
          Junit4Host.methodOf(test).flatMap(PlainAnnotations::series);
      if (series.isPresent() && rules.isEmpty() && outcome.equals(Outcome.PASSED)) {
        throw Problems.of(
            "%s on %s did nothing: it needs a ZkStoreRule that is a @Rule",
            series.get().label(), test.getDisplayName());
      }
    } catch (RuntimeException e) {
      problem = e;
    }
  }

  /** Called once all tests have run. */
  void check() {
    RuntimeException found = problem;
    if (found != null) {
      throw found;
    } else if (notifier == null && served.isEmpty() && !tests.isEmpty()) {
      level.scope.warn(
          "zkstore.problem",
          "The runner of %s hides how its tests end, so a failed one has no report. Make the ZkStoreRule a @Rule too"
              .formatted(level.scope.name()));
    }
  }

  /**
   * Shows each test as skipped for a refusal that met the class, as Surefire would count none.
   *
   * @return false if the class itself must be skipped
   */
  boolean skipAll(AssumptionViolatedException reason) {
    if (notifier == null
        || !(reason.getCause() instanceof UnsupportedFeatureException)
        || tests.stream().anyMatch(started::contains)) {
      return false;
    }
    for (Description test : tests) {
      notifier.fireTestStarted(test);
      notifier.fireTestAssumptionFailed(new Failure(test, reason));
      notifier.fireTestFinished(test);
    }
    return true;
  }

  @Override
  public void close() {
    if (notifier != null) {
      notifier.removeListener(this);
    }
  }
}
