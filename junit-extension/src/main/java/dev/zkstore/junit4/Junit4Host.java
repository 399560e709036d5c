package dev.zkstore.junit4;

import dev.zkstore.internal.explore.Inconclusive;
import dev.zkstore.internal.harness.Outcome;
import dev.zkstore.internal.harness.TestHost;
import dev.zkstore.internal.harness.TestName;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.junit.AssumptionViolatedException;
import org.junit.runner.Description;

/** One of JUnit's descriptions as the harness sees it. */
record Junit4Host(boolean alone) implements TestHost {
  /** JUnit 4 tells a rule of no end but a class's. */
  private static final TestScope RUN = new TestScope(null, TestName.RUN, new Junit4Host(true));

  /** By method, the number of each set of parameters. A rerun meets the same again. */
  private static final Map<String, Map<String, Integer>> PARAMETERS = new HashMap<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> RUN.end(Outcome.PASSED), "zkstore-end"));
  }

  @Override
  public Optional<String> concurrency() {
    return alone ? Optional.empty() : Optional.of("Run the class's methods one after another");
  }

  static TestScope classScope(Description type) {
    return new TestScope(RUN, TestName.of(classOf(type)), new Junit4Host(true));
  }

  static TestScope testScope(TestScope parent, Description test, boolean alone) {
    String method = bareName(test);
    TestName name = TestName.of(classOf(test)).test(method, method);
    String parameters = test.getMethodName().substring(method.length()).strip();
    if (!parameters.isEmpty()) {
      name = name.invocation(number(name.id(), parameters), parameters);
    }
    return new TestScope(parent, name, new Junit4Host(alone));
  }

  private static synchronized int number(String method, String parameters) {
    Map<String, Integer> seen = PARAMETERS.computeIfAbsent(method, unused -> new HashMap<>());
    seen.putIfAbsent(parameters, seen.size() + 1);
    return Objects.requireNonNull(seen.get(parameters));
  }

  /** Runners add parameters to a method's name, as in {@code elects[0]}. */
  private static String bareName(Description test) {
    String name = test.getMethodName();
    int end = 0;
    while (end < name.length() && Character.isJavaIdentifierPart(name.charAt(end))) {
      end++;
    }
    return name.substring(0, end);
  }

  static Class<?> classOf(Description description) {
    Class<?> type = description.getTestClass();
    if (type == null) {
      throw Problems.of(
          "The runner of %s names no class for it, which ZkStoreRule needs",
          Texts.quote(description.getDisplayName()));
    }
    return type;
  }

  static Optional<Method> methodOf(Description description) {
    if (description.getMethodName() == null) {
      return Optional.empty();
    }
    String name = bareName(description);
    return Arrays.stream(classOf(description).getMethods())
        .filter(method -> method.getName().equals(name))
        .min(Comparator.comparing(Method::getParameterCount));
  }

  /** The public assumption extends this one, which older libraries still throw. */
  static boolean isAbort(Throwable e) {
    return e instanceof org.junit.internal.AssumptionViolatedException;
  }

  /** A failed assumption if an engine's refusal caused this, and otherwise the same throwable. */
  static Throwable translated(Throwable thrown, TestScope scope) {
    Throwable reason =
        thrown instanceof Inconclusive
            ? thrown
            : Outcome.refusalIn(thrown, Junit4Host::isAbort).orElse(null);
    return reason == null ? thrown : new AssumptionViolatedException(scope.skip(reason), reason);
  }
}
