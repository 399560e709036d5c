package dev.zkstore.testng;

import dev.zkstore.internal.annotations.PlainAnnotations;
import dev.zkstore.internal.annotations.SeriesAnnotation;
import dev.zkstore.internal.explore.Inconclusive;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.Outcome;
import dev.zkstore.internal.harness.SeriesLoop;
import dev.zkstore.internal.harness.TestName;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.text.Problems;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.annotations.Test;

/**
 * One invocation of a test, from its first {@code @BeforeMethod} to its last {@code @AfterMethod}.
 */
final class TestState extends Lifespan {
  final InstanceState owner;
  private final ITestNGMethod test;
  private final Method method;
  private final TestNgHost host;

  /** Where the methods that TestNG itself calls run. Null until its stores have started. */
  private @Nullable Vantage place;

  private boolean bodyEnded;
  private int tearDowns;

  /** TestNG cannot be told to leave a test's body out, except by a skip. */
  static final class SeriesPassed extends SkipException {
    private static final long serialVersionUID = 1;

    SeriesPassed() {
      super("zkstore has made this test's runs");
    }
  }

  TestState(InstanceState owner, ITestNGMethod test, TestName name, TestNgHost host) {
    super(new TestScope(owner.scope, name, host));
    this.owner = owner;
    this.test = test;
    this.host = host;
    method = test.getConstructorOrMethod().getMethod();
  }

  @Override
  synchronized Optional<String> refusal() {
    return owner.refusal().or(super::refusal);
  }

  /** Starts its stores, unless that has been done, and makes them this thread's. */
  void prepare() {
    if (place == null) {
      owner.prepare();
      boolean inSeries = PlainAnnotations.series(method).isPresent();
      unlessRefused(() -> start(inSeries ? spare() : scope, null));
    } else {
      place.enter();
    }
  }

  private void start(TestScope in, @Nullable Run run) {
    Vantage next = placeIn(in, run);
    place = next;
    next.enter();
    next.prepare(host.concurrent());
  }

  private Vantage placeIn(TestScope in, @Nullable Run run) {
    Map<String, Declaration> stores = new LinkedHashMap<>(owner.fields.declared());
    stores.putAll(PlainAnnotations.stores(method, owner.scope));
    host.stores().addAll(stores.keySet());
    return new Vantage(in, owner, stores, run);
  }

  /**
   * TestNG sets a test up and tears it down once by itself, which needs a store but shows nothing.
   */
  private TestScope spare() {
    TestScope spare = scope.again(0, "set-up");
    spare.trial();
    return spare;
  }

  /**
   * Makes all the runs of a sweep or an exploration, if the test is one, and then always throws.
   */
  void runSeries(ITestResult result) {
    SeriesAnnotation annotation = PlainAnnotations.series(method).orElse(null);
    if (annotation == null) {
      return;
    }
    Test declared = method.getAnnotation(Test.class);
    if (declared != null && (declared.expectedExceptions().length > 0 || declared.timeOut() > 0)) {
      throw Problems.of(
          "%s on %s cannot apply expectedExceptions or timeOut to each run. Remove that",
          annotation.label(), scope.name());
    }
    Configurations around = new Configurations(test, owner.instance, result);
    around.callAll(around.tearDown());
    endSpare();
    try {
      SeriesLoop.run(
          scope,
          annotation.key(),
          TestNgHost::isAbort,
          annotation.series(),
          (run, in, attach) -> {
            attach.accept(placeIn(in, run).named(annotation.store(), annotation.label()));
            start(in, run);
            SeriesLoop.phases(run, around.setUp(), around.body(), around.tearDown());
          });
    } catch (Inconclusive e) {
      throw new SkipException(scope.skip(e));
    } finally {
      start(spare(), null);
      around.callAll(around.setUp());
    }
    throw new SeriesPassed();
  }

  private void endSpare() {
    if (place != null && place.scope() != scope) {
      place.scope().end(Outcome.PASSED);
    }
  }

  boolean hasBodyEnded() {
    return bodyEnded;
  }

  /** Counts the body or an {@code @AfterMethod}, and says whether nothing more is to come. */
  boolean wasLast(boolean body) {
    bodyEnded |= body;
    tearDowns += body ? 0 : 1;
    return tearDowns >= Configurations.tearDownOf(test, true).size();
  }

  @Override
  Optional<Throwable> end() {
    endSpare();
    return super.end();
  }
}
