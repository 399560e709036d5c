package dev.zkstore.junit4;

import dev.zkstore.internal.annotations.StoreAnnotations;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.StoreOptions.Severity;
import dev.zkstore.internal.text.Problems;
import java.lang.reflect.Method;
import java.util.Map;

/**
 * Works out which store a rule means around one class or test.
 *
 * @param own what was said on the rule itself
 * @param ofClass whether it is at work as a class rule
 */
record RuleDeclaration(Level level, ZkStoreRule rule, StoreOptions own, boolean ofClass) {
  Declaration resolve() {
    Declaration shared = level.sharedBy(rule);
    boolean plain = own.isLike(StoreAnnotations.plain());
    Map<String, Declaration> annotated = level.annotated();
    Declaration found =
        plain && (own.name().isEmpty() || annotated.containsKey(own.name()))
            ? Declaration.choose(annotated, own.name(), "ZkStoreRule").orElse(null)
            : annotated.get(own.name().isEmpty() ? Declaration.DEFAULT_NAME : own.name());
    if (found != null && !plain) {
      throw Problems.of(
          "The %s is described by its ZkStoreRule too. Remove one description, or name the rule otherwise",
          found);
    } else if (shared != null && (found == null || !(found.element() instanceof Method))) {
      return shared;
    }
    return checked(found != null ? placed(found) : declared());
  }

  /** A class rule makes a store the class's unless its annotation says otherwise. */
  private Declaration placed(Declaration found) {
    return StoreAnnotations.declare(
        found.options(), found.element(), found.classScope(), ofClass, false);
  }

  private Declaration declared() {
    Declaration store =
        StoreAnnotations.declare(own, level.testClass(), level.classScope(), ofClass, false);
    String name = level.freeName(own.name());
    return new Declaration(own, store.element(), store.classScope(), name, store.lifetime());
  }

  private Declaration checked(Declaration store) {
    StoreOptions options = store.options();
    Lifetime lifetime = store.lifetime();
    if (!ofClass
        && !options.ofBuild()
        && (lifetime == Lifetime.CLASS || lifetime == Lifetime.CLASS_WITH_RESET)) {
      throw Problems.of(
          "The %s has the scope %s, so its ZkStoreRule must be a static field with @ClassRule too",
          store, lifetime);
    } else if (lifetime == Lifetime.RUN
        && (options.openSessions() == Severity.FAIL || options.unfiredFaults() == Severity.FAIL)) {
      throw Problems.of(
          "The %s ends with the JVM, when Check.FAIL could fail nothing. Make it a @ClassRule of a Suite",
          store);
    }
    return store;
  }
}
