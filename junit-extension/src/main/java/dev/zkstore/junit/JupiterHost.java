package dev.zkstore.junit;

import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.Outcome;
import dev.zkstore.internal.harness.TestHost;
import dev.zkstore.internal.harness.TestName;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.text.IoConsumer;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store.CloseableResource;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.platform.commons.JUnitException;

/**
 * One of JUnit's contexts as the harness sees it. Its scope ends when JUnit closes the context,
 * since only then is the outcome known. JUnit before 5.13 closes only a {@link CloseableResource},
 * and later ones want an {@link AutoCloseable}.
 */
final class JupiterHost implements TestHost, CloseableResource, AutoCloseable {
  private static final Namespace OURS = Namespace.create(JupiterHost.class);
  private static final Pattern INVOCATION = Pattern.compile("-template-invocation:#(\\d+)]");

  final ExtensionContext context;
  final TestScope scope;
  final @Nullable Method method;

  /** Those around it, outermost first. All argument sets of a parameterized class share one. */
  final List<TestClass> classes = new ArrayList<>();

  /** Annotations and fields may each register an instance, and only one may answer. */
  final Map<Parameter, ZkStoreExtension> resolvers = new ConcurrentHashMap<>();

  private final @Nullable JupiterHost parent;

  /** JUnit does not show a dynamic test's failure in its factory's context. */
  private final AtomicReference<Throwable> dynamicFailure = new AtomicReference<>();

  private JupiterHost(ExtensionContext context) {
    this.context = context;
    method = context.getTestMethod().orElse(null);
    parent = context.getParent().map(JupiterHost::of).orElse(null);
    TestName outer = parent == null ? TestName.RUN : parent.scope.name();
    classes.addAll(parent == null ? List.of() : parent.classes);
    Class<?> type = context.getTestClass().orElse(null);
    List<Class<?>> types = new ArrayList<>(outer.classes());
    if (type != null && (classes.isEmpty() || !type.equals(testClass().type))) {
      classes.add(new TestClass(this, type));
      types.add(type);
    }
    String id = context.getUniqueId();
    List<String> numbers = new ArrayList<>(outer.invocations());
    Matcher own = INVOCATION.matcher(id);
    if (own.find(outer.id().length())) {
      numbers.add(own.group(1));
    }
    String shown = outer.method() == null ? "" : context.getDisplayName();
    TestName name =
        new TestName(id, types, method == null ? null : method.getName(), numbers, shown);
    scope = new TestScope(parent == null ? null : parent.scope, name, this);
  }

  static JupiterHost of(ExtensionContext context) {
    return own(context, JupiterHost.class, () -> new JupiterHost(context));
  }

  /** A value of this very context: under a plain key, JUnit's read would find an ancestor's. */
  static <T> T own(ExtensionContext context, Class<T> type, Supplier<T> create) {
    return context
        .getStore(OURS)
        .getOrComputeIfAbsent(List.of(type, context.getUniqueId()), unused -> create.get(), type);
  }

  TestClass testClass() {
    return classes.get(classes.size() - 1);
  }

  @Override
  public @Nullable String property(String property) {
    return context.getConfigurationParameter(property).orElse(null);
  }

  @Override
  public Optional<String> concurrency() {
    String parallel = String.valueOf(property("junit.jupiter.execution.parallel.enabled"));
    return context.getExecutionMode() == ExecutionMode.CONCURRENT
            && Boolean.parseBoolean(parallel.strip())
        ? Optional.of("Add @Execution(SAME_THREAD) to the class")
        : Optional.empty();
  }

  @Override
  public boolean seesOthersThan(Declaration store) {
    return !Declarations.visible(this).values().stream()
        .allMatch(each -> each.key().equals(store.key()));
  }

  @Override
  public void publish(String key, String value) {
    context.publishReportEntry(key, value);
  }

  /** JUnit has attachments from 5.12. */
  @Override
  public void attach(String folder, IoConsumer<Path> filler) {
    try {
      if (Arrays.stream(ExtensionContext.class.getMethods())
          .anyMatch(method -> method.getName().equals("publishDirectory"))) {
        context.publishDirectory(folder, filler::accept);
      }
    } catch (JUnitException e) {
      // A launcher need not offer an output directory.
      scope.info(
          "JUnit did not take a copy of the files of " + scope.name() + ": " + e.getMessage());
    }
  }

  void dynamicTestThrew(Throwable e) {
    if (method == null && parent != null) {
      parent.dynamicTestThrew(e);
    } else if (!Aborts.isAbort(e)) {
      dynamicFailure.compareAndSet(null, e);
    }
  }

  @Override
  public void close() {
    Outcome outcome = Outcome.of(context.getExecutionException().orElse(null), Aborts::isAbort);
    if (outcome.failure() == null && dynamicFailure.get() != null) {
      outcome = new Outcome(dynamicFailure.get(), false);
    }
    scope.end(outcome);
  }
}
