package dev.zkstore.testng;

import dev.zkstore.internal.annotations.PlainAnnotations;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.TestName;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.testng.ITestNGMethod;
import org.testng.annotations.Test;
import org.testng.xml.XmlSuite;

/** One instance of a test class, from its first method to its last {@code @AfterClass}. */
final class InstanceState extends Lifespan {
  final SuiteState suite;
  final Object instance;
  final Fields fields;
  private final Set<String> names;
  private final Map<Method, Integer> invocations = new ConcurrentHashMap<>();
  private final Set<TestState> tests = ConcurrentHashMap.newKeySet();
  private final AtomicInteger tearDowns = new AtomicInteger();

  /**
   * The method of a suite, a {@code <test>} or a group that it ran last, until its class starts.
   */
  private volatile @Nullable ITestNGMethod outer;

  private volatile boolean outlivesClass;

  InstanceState(SuiteState suite, TestScope run, TestName name, Object instance) {
    this(suite, run, name, instance, ConcurrentHashMap.newKeySet());
  }

  private InstanceState(
      SuiteState suite, TestScope run, TestName name, Object instance, Set<String> names) {
    super(new TestScope(run, name, new TestNgHost(false, names)));
    this.suite = suite;
    this.instance = instance;
    this.names = names;
    fields = new Fields(instance, scope);
  }

  /** Where its own configuration methods run. */
  Vantage place() {
    Map<String, Declaration> stores = fields.declared();
    names.addAll(stores.keySet());
    return new Vantage(scope, this, stores, null);
  }

  /** Starts the stores that outlive a test, and fills the fields that hold them. */
  void prepare() {
    outer = null;
    unlessRefused(() -> place().prepare(false));
  }

  /** TestNG would skip the tests for a throw here. They meet the same mistake, and fail. */
  void prepareForDataProvider() {
    try {
      place().enter();
      prepare();
    } catch (ZkStoreException e) {
      scope.warn("zkstore.problem", scope.name() + ": " + e.getMessage());
    }
  }

  /**
   * For a method of a suite, a {@code <test>} or a group. It may serve other classes too, so it
   * starts only the stores of fields that it can see, and one around a suite only the suite's.
   */
  void prepareFor(ITestNGMethod method) {
    outer = method;
    Class<?> declarer = method.getConstructorOrMethod().getDeclaringClass();
    boolean early = method.isBeforeTestConfiguration() || method.isBeforeGroupsConfiguration();
    BiPredicate<Field, Declaration> wanted =
        (field, store) ->
            field.getDeclaringClass().isAssignableFrom(declarer)
                && (early || store.lifetime() == Lifetime.RUN);
    unlessRefused(() -> fields.fill(place(), false, wanted));
  }

  /** A class's store that is opened before its class stays for the tear-down after its class. */
  void aboutToOpen(Declaration store, String asker) {
    ITestNGMethod method = outer;
    if (method == null || outlivesClass) {
      return;
    } else if (method.isAfterTestConfiguration() || method.isAfterSuiteConfiguration()) {
      throw Problems.of(
          "The %s comes after the %s has ended with its class. Use @AfterClass, or scope = Scope.RUN",
          asker, store);
    }
    outlivesClass = method.isBeforeTestConfiguration() || method.isBeforeSuiteConfiguration();
  }

  /** Ends it, unless that is left to its suite. */
  Optional<Throwable> classEnded() {
    return outlivesClass ? Optional.empty() : end();
  }

  TestState newTest(ITestNGMethod test) {
    Method method = test.getConstructorOrMethod().getMethod();
    TestName name = scope.name().test(method.getName(), method.toString());
    if (test.isDataDriven() || test.getInvocationCount() > 1 || isPooled(test)) {
      int number = invocations.merge(method, 1, Integer::sum);
      name = name.invocation(number, "[" + number + "]");
    }
    TestNgHost host = new TestNgHost(isConcurrent(test), ConcurrentHashMap.newKeySet());
    TestState state = new TestState(this, test, name, host);
    tests.removeIf(TestState::hasEnded);
    tests.add(state);
    return state;
  }

  /** A pool runs copies of the method, each of which says that it runs once. */
  private boolean isPooled(ITestNGMethod test) {
    Test own = test.getConstructorOrMethod().getMethod().getAnnotation(Test.class);
    Test declared = own != null ? own : PlainAnnotations.find(instance.getClass(), Test.class);
    return declared != null && declared.threadPoolSize() > 1 && declared.invocationCount() > 1;
  }

  private boolean isConcurrent(ITestNGMethod test) {
    Test ofClass = PlainAnnotations.find(instance.getClass(), Test.class);
    return isPooled(test)
        || (test.getDataProviderMethod() != null && test.getDataProviderMethod().isParallel())
        || (test.getXmlTest().getParallel() == XmlSuite.ParallelMode.METHODS
            && (ofClass == null || !ofClass.singleThreaded()));
  }

  /** Counts an {@code @AfterClass} that has ended, and says whether it was the last. */
  boolean wasLastTearDown(ITestNGMethod method) {
    return tearDowns.incrementAndGet()
        >= Configurations.enabled(method.getTestClass().getAfterClassMethods()).size();
  }

  @Override
  Optional<Throwable> end() {
    tests.forEach(test -> test.end().ifPresent(suite::failLate));
    return super.end();
  }
}
