package dev.zkstore.junit4;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.annotations.PlainAnnotations;
import dev.zkstore.internal.annotations.SeriesAnnotation;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.Outcome;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.AssumptionViolatedException;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

/** One class, test or run of a series while it runs. All the rules around it share it. */
final class Level {
  private static final Map<Description, Level> OPEN = new ConcurrentHashMap<>();

  final TestScope scope;
  private final Description description;

  /** Null for a class. */
  private final @Nullable Level parent;

  /** What class rules have declared. */
  private final Map<ZkStoreRule, Declaration> shared = new ConcurrentHashMap<>();

  private final Set<String> names = ConcurrentHashMap.newKeySet();
  private final AtomicInteger runningTests = new AtomicInteger();
  private @Nullable ClassWatch watch;
  private @Nullable SeriesRunner series;

  /** What a rule does at its level. */
  interface Work {
    void at(Level level) throws Throwable;
  }

  private Level(TestScope scope, Description description, @Nullable Level parent) {
    this.scope = scope;
    this.description = description;
    this.parent = parent;
  }

  private static Level newClass(Description type) {
    return new Level(Junit4Host.classScope(type), type, null);
  }

  static void ofClass(Description type, Statement base, Work work) throws Throwable {
    Level open = OPEN.get(type);
    if (open != null) {
      work.at(open);
      return;
    }
    Level level = newClass(type);
    ClassWatch watch = new ClassWatch(type, base, level);
    level.watch = watch;
    try (watch) {
      level.whileOpen(
          () -> {
            work.at(level);
            watch.check();
          });
    } catch (AssumptionViolatedException e) {
      if (!watch.skipAll(e)) {
        throw e;
      }
    }
  }

  static void ofTest(Description test, Work work) throws Throwable {
    Level open = OPEN.get(test);
    if (open != null) {
      work.at(open);
      return;
    }
    Description type = Description.createSuiteDescription(Junit4Host.classOf(test));
    Level ofClass = OPEN.get(type);
    if (ofClass != null) {
      ofClass.test(test, work);
    } else {
      Level standIn = newClass(type);
      standIn.toItsEnd(() -> standIn.test(test, work));
    }
  }

  private void test(Description test, Work work) throws Throwable {
    boolean alone = runningTests.incrementAndGet() == 1;
    try {
      Level level = new Level(Junit4Host.testScope(scope, test, alone), test, this);
      Optional<SeriesAnnotation> annotation =
          Junit4Host.methodOf(test).flatMap(PlainAnnotations::series);
      if (annotation.isPresent()) {
        level.toItsEnd(() -> SeriesRunner.runAll(level, test, annotation.get()));
      } else {
        level.whileOpen(() -> work.at(level));
      }
    } finally {
      runningTests.decrementAndGet();
    }
  }

  /** Lets the rules of one run of this test's series find that run. */
  void inRun(TestScope ofRun, SeriesRunner runner, Statement statement) throws Throwable {
    Level level = new Level(ofRun, description, parent);
    level.series = runner;
    OPEN.put(description, level);
    try {
      statement.evaluate();
    } finally {
      OPEN.remove(description);
    }
  }

  private void whileOpen(Run.Body work) throws Throwable {
    OPEN.put(description, this);
    try {
      toItsEnd(work);
    } finally {
      OPEN.remove(description);
    }
  }

  private void toItsEnd(Run.Body work) throws Throwable {
    try {
      work.run();
    } catch (Throwable e) {
      Throwable thrown = Junit4Host.translated(e, scope);
      try {
        scope.end(Outcome.of(thrown, Junit4Host::isAbort));
      } catch (RuntimeException | AssertionError later) {
        thrown.addSuppressed(later);
      }
      throw thrown;
    }
    scope.end(Outcome.PASSED);
  }

  void share(ZkStoreRule rule, Declaration store) {
    shared.put(rule, store);
  }

  /** What this rule declared as a class rule of the test's class, or else of a suite around it. */
  @Nullable Declaration sharedBy(ZkStoreRule rule) {
    return parent == null
        ? null
        : Stream.concat(Stream.of(parent), OPEN.values().stream().filter(this::isInside))
            .flatMap(level -> Stream.ofNullable(level.shared.get(rule)))
            .findFirst()
            .orElse(null);
  }

  private boolean isInside(Level other) {
    return other.watch != null && other.watch.covers(description);
  }

  /** The store of a rule around this test. */
  ZkStore open(ZkStoreRule rule, Declaration store) {
    for (Level level : OPEN.values()) {
      if (level.watch != null && isInside(level)) {
        level.watch.served(description, rule);
      }
    }
    if (series != null) {
      series.offer(store);
    }
    return scope.open(store);
  }

  /** Does for a test that has ended what the class rules that are no rules could not. */
  void afterUnserved(Description test, Set<ZkStoreRule> served, Outcome outcome) {
    TestScope ended = Junit4Host.testScope(scope, test, true);
    try {
      shared.forEach(
          (rule, store) -> {
            if (served.contains(rule)) {
              return;
            } else if (store.lifetime() == Lifetime.CLASS || store.lifetime() == Lifetime.RUN) {
              ended.prepare(store);
            } else if (outcome.equals(Outcome.PASSED)) {
              throw Problems.of(
                  "The %s has the scope %s, so its ZkStoreRule must be a @Rule too",
                  store, store.lifetime());
            }
          });
    } finally {
      ended.end(outcome);
    }
  }

  /** The stores that annotations declare here. A method's hide its class's. */
  Map<String, Declaration> annotated() {
    Map<String, Declaration> all = PlainAnnotations.stores(testClass(), classScope());
    Junit4Host.methodOf(description)
        .ifPresent(method -> all.putAll(PlainAnnotations.stores(method, classScope())));
    return all;
  }

  /** JUnit does not tell a rule the name of its field, so further ones are numbered. */
  String freeName(String given) {
    String name = given.isEmpty() ? Declaration.DEFAULT_NAME : given;
    for (int n = 2; (parent != null && parent.names.contains(name)) || !names.add(name); n++) {
      if (!given.isEmpty()) {
        throw Problems.of(
            "Two ZkStoreRules of %s have the name %s. Give each its own",
            scope.name(), Texts.quote(given));
      }
      name = "store-" + n;
    }
    return name;
  }

  @Nullable Run run() {
    return series == null ? null : series.run;
  }

  Class<?> testClass() {
    return Junit4Host.classOf(description);
  }

  TestScope classScope() {
    return parent == null ? scope : parent.scope;
  }
}
