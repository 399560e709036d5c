package dev.zkstore.junit;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.harness.Outcome;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/**
 * Turns an engine's refusal into skipped tests. One that meets a whole class is held back for its
 * tests, since Surefire counts no test at all in a class that was aborted.
 */
final class Aborts {

  private Aborts() {}

  /** Jupiter honours JUnit 4's assumptions too. */
  static boolean isAbort(Throwable e) {
    return e instanceof TestAbortedException
        || Stream.<Class<?>>iterate(e.getClass(), type -> type != null, Class::getSuperclass)
            .anyMatch(
                type -> type.getName().equals("org.junit.internal.AssumptionViolatedException"));
  }

  /** An abort if an engine's refusal caused this, and otherwise the same throwable. */
  static Throwable ifUnsupported(Throwable thrown, ExtensionContext context) {
    return Outcome.refusalIn(thrown, Aborts::isAbort)
        .<Throwable>map(refusal -> abort(refusal, context))
        .orElse(thrown);
  }

  static TestAbortedException abort(UnsupportedFeatureException e, ExtensionContext context) {
    return new TestAbortedException(JupiterHost.of(context).scope.skip(e), e);
  }

  /**
   * Holds a refusal back for the tests of a class.
   *
   * @param beforeSetUp whether none of the class's own code has run
   * @return false if it is no refusal
   */
  static boolean holdBack(Throwable thrown, ExtensionContext classContext, boolean beforeSetUp) {
    Optional<UnsupportedFeatureException> refusal = Outcome.refusalIn(thrown, Aborts::isAbort);
    TestClass type = JupiterHost.of(classContext).testClass();
    if (refusal.isPresent() && type.refusal == null) {
      type.neverSetUp = beforeSetUp;
      type.refusal = abort(refusal.get(), classContext);
    }
    return refusal.isPresent();
  }

  /** The abort that a class around this context has met. */
  static Optional<TestAbortedException> heldBack(JupiterHost user) {
    for (TestClass around : user.classes) {
      if (around.refusal != null) {
        return Optional.of(around.refusal);
      }
    }
    return Optional.empty();
  }
}
