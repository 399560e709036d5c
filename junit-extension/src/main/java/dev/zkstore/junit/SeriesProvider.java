package dev.zkstore.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotation;
import static org.junit.platform.commons.support.AnnotationSupport.isAnnotated;

import dev.zkstore.internal.annotations.SeriesAnnotation;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.explore.Series;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.SeriesScope;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/**
 * Lists the runs of a sweep or an exploration. JUnit runs each invocation before it takes the next
 * from the stream, so each can follow from those before it.
 */
final class SeriesProvider implements TestTemplateInvocationContextProvider, ExecutionCondition {
  /** Where Jupiter is on the class path too, it finds the other frameworks' sweeps as its own. */
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    Class<?> type = context.getRequiredTestClass();
    List<String> marks =
        Stream.of(context.getRequiredTestMethod(), type)
            .flatMap(element -> Stream.of(element.getAnnotations()))
            .map(annotation -> annotation.annotationType().getName())
            .toList();
    boolean hasRule =
        Stream.of(type.getFields())
            .anyMatch(field -> field.getType().getName().equals("dev.zkstore.junit4.ZkStoreRule"));
    if (hasRule && marks.contains("org.junit.Test")) {
      return ConditionEvaluationResult.disabled("JUnit 4 runs this test");
    }
    return marks.contains("org.testng.annotations.Test")
        ? ConditionEvaluationResult.disabled("TestNG runs this test")
        : ConditionEvaluationResult.enabled("It is Jupiter's");
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return isAnnotated(context.getTestMethod(), InSeries.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    SeriesAnnotation annotation = annotation(context);
    SeriesScope scope = JupiterHost.of(context).scope.asSeries(annotation.key(), Aborts::isAbort);
    Series series = annotation.series().apply(scope);
    return Stream.iterate(series.next(), Objects::nonNull, previous -> series.next())
        .map(run -> new Invocation(run.name(), extension(run, scope, annotation)));
  }

  private static SeriesAnnotation annotation(ExtensionContext context) {
    Method test = context.getRequiredTestMethod();
    SeriesAnnotation found =
        SeriesAnnotation.of(
                findAnnotation(test, ZkFaultSweep.class).orElse(null),
                findAnnotation(test, ZkExplore.class).orElse(null),
                test)
            .orElseThrow();
    String problem;
    if (isAnnotated(test, Test.class)) {
      problem = "takes the place of @Test. Remove that";
    } else if (JupiterHost.of(context).concurrency().isPresent()) {
      problem = "runs its clean run first. Remove @Execution(CONCURRENT) from it";
    } else {
      return found;
    }
    throw new ExtensionConfigurationException(
        found.label() + " on the " + Declaration.describe(test) + " " + problem);
  }

  private static Extension extension(Run run, SeriesScope scope, SeriesAnnotation annotation) {
    return run.skipReason()
        .<Extension>map(
            reason -> (ExecutionCondition) unused -> ConditionEvaluationResult.disabled(reason))
        .orElseGet(() -> new SeriesInvocation(run, scope, annotation));
  }

  private record Invocation(String name, Extension extension)
      implements TestTemplateInvocationContext {
    @Override
    public String getDisplayName(int number) {
      return "[" + number + "] " + name;
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(extension);
    }
  }
}
