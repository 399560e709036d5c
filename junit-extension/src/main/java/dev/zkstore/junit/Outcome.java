package dev.zkstore.junit;

import dev.zkstore.UnsupportedFeatureException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** How a test or class ended. Only a stored value's {@code close()} comes late enough to ask. */
final class Outcome {
  private final ExtensionContext context;
  private final AtomicReference<Throwable> dynamicFailure = new AtomicReference<>();

  private Outcome(ExtensionContext context) {
    this.context = context;
  }

  static Outcome of(ExtensionContext context) {
    return Contexts.own(context, "outcome", Outcome.class, () -> new Outcome(context));
  }

  /** JUnit does not show a dynamic test's failure in its factory's context. */
  void dynamicTestThrew(Throwable e) {
    if (!aborts(e)) {
      dynamicFailure.compareAndSet(null, e);
    }
  }

  Optional<Throwable> failure() {
    return context
        .getExecutionException()
        .filter(e -> !aborts(e))
        .or(() -> Optional.ofNullable(dynamicFailure.get()));
  }

  boolean aborted() {
    return context.getExecutionException().filter(Outcome::aborts).isPresent();
  }

  /** Jupiter honours JUnit 4's assumptions too. */
  private static boolean aborts(Throwable e) {
    return e instanceof TestAbortedException
        || Stream.<Class<?>>iterate(e.getClass(), type -> type != null, Class::getSuperclass)
            .anyMatch(
                type -> type.getName().equals("org.junit.internal.AssumptionViolatedException"));
  }

  /** An abort if an engine's refusal caused this, and otherwise the same throwable. */
  static Throwable abortIfUnsupported(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable e = thrown; e != null && !aborts(e) && seen.add(e); e = e.getCause()) {
      if (e instanceof UnsupportedFeatureException unsupported) {
        return abort(unsupported);
      }
    }
    return thrown;
  }

  /** The reason is logged as well, since Surefire's console shows none. */
  static TestAbortedException abort(UnsupportedFeatureException e) {
    Notices.info("Aborting a test: " + e.getMessage());
    return new TestAbortedException(e.getMessage(), e);
  }
}
