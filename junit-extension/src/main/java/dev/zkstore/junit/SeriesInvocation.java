package dev.zkstore.junit;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.annotations.SeriesAnnotation;
import dev.zkstore.internal.explore.Inconclusive;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.SeriesScope;
import dev.zkstore.model.ZkStoreException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Store.CloseableResource;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestWatcher;
import org.opentest4j.TestAbortedException;

/** Carries one run of a sweep or an exploration out, as one invocation of its test. */
record SeriesInvocation(Run run, SeriesScope series, SeriesAnnotation annotation)
    implements BeforeEachCallback,
        InvocationInterceptor,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler,
        ParameterResolver,
        TestWatcher {
  @Override
  public void beforeEach(ExtensionContext context) {
    String asker =
        annotation.label() + " on the " + Declaration.describe(context.getRequiredTestMethod());
    JupiterHost host = JupiterHost.of(context);
    Declaration store = Declarations.named(annotation.store(), host, asker);
    try {
      Run.Remains remains = series.attach(run, host.scope, store);
      JupiterHost.own(context, Conclusion.class, () -> new Conclusion(run, context, remains));
    } catch (UnsupportedFeatureException e) {
      series.info("Skipping " + series.name() + ": " + e.getMessage());
      throw new TestAbortedException(e.getMessage(), e);
    }
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    translating(() -> run.setUp(invocation::proceed));
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    translating(() -> run.test(invocation::proceed));
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    translating(() -> run.tearDown(invocation::proceed));
  }

  /** {@code @Timeout} wraps our interceptors, and puts its own error in place of theirs. */
  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    if (!(thrown instanceof TimeoutException)) {
      throw thrown;
    }
    translating(() -> run.timedOut(thrown));
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }

  private static void translating(Run.Body part) throws Throwable {
    try {
      part.run();
    } catch (Inconclusive e) {
      throw new TestAbortedException(e.getMessage());
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return SeriesAnnotation.parameter(run, parameter.getParameter().getType()).isPresent();
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return SeriesAnnotation.parameter(run, parameter.getParameter().getType()).orElseThrow();
  }

  @Override
  public void testSuccessful(ExtensionContext context) {
    run.ended(null);
  }

  @Override
  public void testFailed(ExtensionContext context, Throwable cause) {
    run.ended(cause);
  }

  @Override
  public void testAborted(ExtensionContext context, Throwable cause) {
    run.ended(cause);
  }

  @Override
  public void testDisabled(ExtensionContext context, Optional<String> reason) {
    run.ended(new Inconclusive(reason.orElse("disabled")));
  }

  /** JUnit closes it after every extension's callbacks, and just before the test's stores. */
  private record Conclusion(Run run, ExtensionContext context, Run.Remains remains)
      implements CloseableResource, AutoCloseable {
    @Override
    public void close() {
      try {
        run.conclude(context.getExecutionException().orElse(null), remains);
      } catch (ZkStoreException e) {
        // JUnit would bury any exception under "Failed to close extension context".
        throw new AssertionError(e.getMessage(), e);
      }
    }
  }
}
