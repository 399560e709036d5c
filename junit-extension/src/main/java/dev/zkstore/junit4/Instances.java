package dev.zkstore.junit4;

import dev.zkstore.internal.text.Problems;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.runner.Description;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runners.BlockJUnit4ClassRunner;
import org.junit.runners.JUnit4;
import org.junit.runners.Parameterized;
import org.junit.runners.parameterized.BlockJUnit4ClassRunnerWithParameters;

/** Makes further instances of a test's class, as its runner would. */
final class Instances {
  private Instances() {}

  /** The asker is named in a refusal. */
  static Callable<Object> of(Description test, String asker) throws Throwable {
    Class<?> type = Junit4Host.classOf(test);
    RunWith declared = type.getAnnotation(RunWith.class);
    Class<?> runner = declared == null ? JUnit4.class : declared.value();
    if (runner == JUnit4.class || runner == BlockJUnit4ClassRunner.class) {
      return type.getConstructor()::newInstance;
    } else if (runner != Parameterized.class) {
      throw Problems.of(
          "%s makes a new instance for each run, and cannot do that as %s would. Use that library's rule in place of @RunWith",
          asker, runner.getSimpleName());
    }
    List<Runner> sets =
        new Parameterized(type) {
          List<Runner> withTest() {
            return getChildren().stream()
                .filter(set -> set.getDescription().getChildren().contains(test))
                .toList();
          }
        }.withTest();
    if (sets.size() != 1 || sets.get(0).getClass() != BlockJUnit4ClassRunnerWithParameters.class) {
      throw Problems.of(
          "%s cannot find its parameters again. Put {index} in their name, and use no runner factory",
          asker);
    }
    return ((BlockJUnit4ClassRunnerWithParameters) sets.get(0))::createTest;
  }
}
