package dev.zkstore.junit;

import java.lang.reflect.AnnotatedElement;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A store's description with its place in the test's source, and the defaults that follow from it.
 *
 * @param element the class, method, field or parameter that declares it
 * @param classContext the context of the test class that this element belongs to
 * @param scope never {@link Scope#DEFAULT}
 */
record Declaration(
    Description description,
    AnnotatedElement element,
    ExtensionContext classContext,
    String name,
    Scope scope) {
  static final String DEFAULT_NAME = "default";

  /** The context whose end is the store's end. */
  ExtensionContext owner(ExtensionContext user) {
    return switch (scope) {
      case RUN -> user.getRoot();
      case CLASS, CLASS_WITH_RESET -> classContext;
      default -> user;
    };
  }

  /** What tells it from the other stores of its owner. */
  Object key() {
    return scope == Scope.RUN ? List.of(name) : List.of(element, name);
  }

  @Override
  public String toString() {
    return "store \"" + name + "\" of " + Declarations.describe(element);
  }
}
