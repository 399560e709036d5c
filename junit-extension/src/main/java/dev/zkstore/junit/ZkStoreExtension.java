package dev.zkstore.junit;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.annotations.StoreAnnotations;
import dev.zkstore.internal.harness.StoreOptions;
import dev.zkstore.internal.launch.StoreBuilder;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;
import org.opentest4j.TestAbortedException;

/**
 * Starts stores for tests, injects them and keeps their files. {@link EmbeddedZkStore} registers
 * it. On its own, through {@code @ExtendWith}, it gives each test that asks a fresh, empty store.
 * For a store that is described in code:
 *
 * <pre>
 * &#64;RegisterExtension
 * static ZkStoreExtension zk =
 *     ZkStoreExtension.builder(ZkStore.builder().node("/flags/beta", "on")).build();
 * </pre>
 *
 * <p>An {@link dev.zkstore.UnsupportedFeatureException} aborts the test with its reason.
 */
public final class ZkStoreExtension
    implements ExecutionCondition,
        BeforeAllCallback,
        TestInstancePreConstructCallback,
        BeforeEachCallback,
        ParameterResolver,
        InvocationInterceptor,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler {
  private final @Nullable StoreOptions options;

  /** The extension with no store of its own, as {@code @ExtendWith} makes it. */
  public ZkStoreExtension() {
    options = null;
  }

  private ZkStoreExtension(StoreOptions options) {
    this.options = options;
  }

  /** Begins an extension for {@code @RegisterExtension}, with a copy of this store's builder. */
  public static Builder builder(ZkStore.Builder store) {
    return new Builder(StoreBuilder.copyOf(store));
  }

  @Nullable StoreOptions options() {
    return options;
  }

  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  /** Under {@code PER_CLASS} no later step could skip the tests without constructing the class. */
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    JupiterHost host = JupiterHost.of(context);
    if (host.method == null
        && context.getTestInstanceLifecycle().equals(Optional.of(Lifecycle.PER_CLASS))
        && Aborts.heldBack(host).isEmpty()) {
      try {
        Injection.prepareClass(host.testClass());
      } catch (RuntimeException e) {
        // Any other failure recurs once no condition has disabled the class.
        Aborts.holdBack(e, context, true);
      }
    }
    return Aborts.heldBack(host)
        .map(abort -> ConditionEvaluationResult.disabled(abort.getMessage()))
        .orElseGet(() -> ConditionEvaluationResult.enabled("The engine has refused nothing"));
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    try {
      Injection.prepareClass(JupiterHost.of(context).testClass());
    } catch (UnsupportedFeatureException e) {
      Aborts.holdBack(e, context, true);
    }
  }

  /** Runs before any post-processor, so Spring finds static fields filled in any order. */
  @Override
  public void preConstructTestInstance(
      TestInstanceFactoryContext factory, ExtensionContext context) {
    JupiterHost host = JupiterHost.of(context);
    Declarations.refusePropertiesThatSpringWouldMiss(host);
    prepare(host, () -> Injection.prepareConstructor(factory.getTestClass(), host));
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    JupiterHost host = JupiterHost.of(context);
    if (options != null && !Declarations.isRegistered(this, host)) {
      throw new ExtensionConfigurationException(
          "A ZkStoreExtension from builder() must be the value of a @RegisterExtension field of "
              + context.getRequiredTestClass().getName());
    }
    prepare(host, () -> Injection.prepareTest(host));
  }

  private static void prepare(JupiterHost host, Runnable step) {
    Optional<TestAbortedException> ofClass = Aborts.heldBack(host);
    if (ofClass.isPresent()) {
      throw ofClass.get();
    }
    try {
      host.classes.forEach(Injection::prepareClass);
      step.run();
    } catch (UnsupportedFeatureException e) {
      throw Aborts.abort(e, host.context);
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Parameter target = parameter.getParameter();

    return Injection.wants(target)
        && equals(JupiterHost.of(context).resolvers.computeIfAbsent(target, unused -> this));
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return Injection.resolve(parameter.getParameter(), JupiterHost.of(context));
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> constructor,
      ExtensionContext context)
      throws Throwable {
    try {
      return invocation.proceed();
    } catch (RuntimeException e) {
      throw Aborts.ifUnsupported(e, context);
    }
  }

  @Override
  public void interceptBeforeAllMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    skipOrProceed(Aborts.heldBack(JupiterHost.of(context)).isPresent(), invocation);
  }

  @Override
  public void interceptAfterAllMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    skipOrProceed(JupiterHost.of(context).testClass().neverSetUp, invocation);
  }

  private static void skipOrProceed(boolean skip, Invocation<Void> invocation) throws Throwable {
    if (skip) {
      invocation.skip();
    } else {
      invocation.proceed();
    }
  }

  @Override
  public void interceptDynamicTest(
      Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context)
      throws Throwable {
    try {
      invocation.proceed();
    } catch (Throwable e) {
      Throwable result = Aborts.ifUnsupported(e, context);
      JupiterHost.of(context).dynamicTestThrew(result);
      throw result;
    }
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable e) throws Throwable {
    throw Aborts.ifUnsupported(e, context);
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable e)
      throws Throwable {
    if (!Aborts.holdBack(e, context, false)) {
      throw e;
    }
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable e)
      throws Throwable {
    throw Aborts.ifUnsupported(e, context);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable e)
      throws Throwable {
    throw Aborts.ifUnsupported(e, context);
  }

  @Override
  public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable e)
      throws Throwable {
    if (!Aborts.holdBack(e, context, false)) {
      throw e;
    }
  }

  /** The options of {@link EmbeddedZkStore} that a store's own builder lacks. */
  public static final class Builder {
    private final StoreBuilder store;
    private String name = "";
    private Scope scope = Scope.METHOD;
    private Keep keep = Keep.DEFAULT;
    private Check openSessions = Check.REPORT;
    private Check unfiredFaults = Check.REPORT;
    private List<String> systemProperties = List.of();

    private Builder(StoreBuilder store) {
      this.store = store;
    }

    /** Tells several stores apart. The default is the name of the extension's field. */
    public Builder name(String name) {
      this.name = Objects.requireNonNull(name, "name");
      return this;
    }

    /** How long the store lives. The default is {@link Scope#METHOD}, for a static field too. */
    public Builder scope(Scope scope) {
      this.scope = Objects.requireNonNull(scope, "scope");
      return this;
    }

    /** See {@link EmbeddedZkStore#keep()}. */
    public Builder keep(Keep keep) {
      this.keep = Objects.requireNonNull(keep, "keep");
      return this;
    }

    /** See {@link EmbeddedZkStore#openSessions()}. */
    public Builder openSessions(Check check) {
      openSessions = Objects.requireNonNull(check, "check");
      return this;
    }

    /** See {@link EmbeddedZkStore#unfiredFaults()}. */
    public Builder unfiredFaults(Check check) {
      unfiredFaults = Objects.requireNonNull(check, "check");
      return this;
    }

    /** See {@link EmbeddedZkStore#systemProperty()}. */
    public Builder systemProperty(String... names) {
      systemProperties = List.of(names);
      return this;
    }

    /** The extension, to be assigned to a {@code @RegisterExtension} field. */
    public ZkStoreExtension build() {
      return new ZkStoreExtension(
          StoreAnnotations.options(
              name, store, scope, keep, openSessions, unfiredFaults, systemProperties));
    }
  }
}
