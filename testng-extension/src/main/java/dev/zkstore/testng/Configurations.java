package dev.zkstore.testng;

import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.text.Problems;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Parameters;
import org.testng.xml.XmlTest;

/** The methods around one test, for the runs of a series, which TestNG knows nothing of. */
record Configurations(ITestNGMethod test, Object instance, ITestResult result) {
  /** TestNG lists a method once for each instance of its class. */
  static List<Method> enabled(ITestNGMethod[] methods) {
    return Arrays.stream(methods)
        .filter(ITestNGMethod::getEnabled)
        .map(method -> method.getConstructorOrMethod().getMethod())
        .distinct()
        .toList();
  }

  /**
   * The {@code @AfterMethod}s that follow an invocation of this test.
   *
   * @param last whether it may be the last invocation
   */
  static List<Method> tearDownOf(ITestNGMethod test, boolean last) {
    return enabled(test.getTestClass().getAfterTestMethods()).stream()
        .filter(
            method -> {
              AfterMethod after = method.getAnnotation(AfterMethod.class);
              return after == null
                  || applies(test, after.lastTimeOnly() && !last, after.onlyForGroups());
            })
        .toList();
  }

  private static boolean applies(ITestNGMethod test, boolean once, String[] groups) {
    return !(once && (test.isDataDriven() || test.getInvocationCount() > 1))
        && (groups.length == 0
            || !Collections.disjoint(List.of(groups), List.of(test.getGroups())));
  }

  List<Run.Body> setUp() {
    return enabled(test.getTestClass().getBeforeTestMethods()).stream()
        .filter(
            method -> {
              BeforeMethod before = method.getAnnotation(BeforeMethod.class);
              return before == null
                  || applies(test, before.firstTimeOnly(), before.onlyForGroups());
            })
        .map(method -> call(method, arguments(method)))
        .toList();
  }

  List<Run.Body> tearDown() {
    return tearDownOf(test, false).stream().map(method -> call(method, arguments(method))).toList();
  }

  Run.Body body() {
    return call(test.getConstructorOrMethod().getMethod(), result.getParameters());
  }

  void callAll(List<Run.Body> pieces) {
    try {
      for (Run.Body piece : pieces) {
        piece.run();
      }
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw Problems.of("A method around %s threw %s", test.getMethodName(), e);
    }
  }

  private Run.Body call(Method method, Object[] arguments) {
    method.setAccessible(true);
    return () -> {
      try {
        method.invoke(instance, arguments);
      } catch (InvocationTargetException e) {
        throw Objects.requireNonNullElse(e.getCause(), e);
      }
    };
  }

  private Object[] arguments(Method method) {
    Map<Class<?>, Object> injected =
        Map.of(
            Method.class, test.getConstructorOrMethod().getMethod(),
            ITestResult.class, result,
            ITestContext.class, result.getTestContext(),
            XmlTest.class, result.getTestContext().getCurrentXmlTest(),
            Object[].class, result.getParameters());
    if (method.isAnnotationPresent(Parameters.class)
        || !injected.keySet().containsAll(List.of(method.getParameterTypes()))) {
      throw Problems.of(
          "The %s must run around each run of %s, where it cannot be given @Parameters. Take an XmlTest and read them there",
          Declaration.describe(method), test.getMethodName());
    }
    return Arrays.stream(method.getParameterTypes()).map(injected::get).toArray();
  }
}
