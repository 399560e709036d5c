package dev.zkstore.internal.harness;

import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A store's options with their place in the test's source, and the defaults that follow from it.
 *
 * @param element the class, method, field or parameter that declares it
 * @param classScope of the test class that this element belongs to
 * @param lifetime never the default
 */
public record Declaration(
    StoreOptions options,
    AnnotatedElement element,
    TestScope classScope,
    String name,
    Lifetime lifetime) {
  public static final String DEFAULT_NAME = "default";

  /**
   * The store that a user asks for: by its name, or else the default store, or else the only one.
   *
   * @param asker who asks, for messages
   * @return empty if none is declared, and the default one is wanted
   */
  public static Optional<Declaration> choose(
      Map<String, Declaration> visible, String name, String asker) {
    String wanted = name.isEmpty() ? DEFAULT_NAME : name;
    if (visible.containsKey(wanted) || (visible.isEmpty() && wanted.equals(DEFAULT_NAME))) {
      return Optional.ofNullable(visible.get(wanted));
    } else if (name.isEmpty() && visible.size() == 1) {
      return visible.values().stream().findAny();
    }
    throw new ZkStoreException(
        name.isEmpty()
            ? "The %s could mean any of the stores %s. Name one, such as \"%s\""
                .formatted(asker, visible.keySet(), visible.keySet().iterator().next())
            : "The %s asks for the store %s, but the stores that are declared here are %s"
                .formatted(asker, Texts.quote(name), visible.keySet()));
  }

  /** Those of one class or method, of which no two may share a name. */
  public static Map<String, Declaration> byName(List<Declaration> level) {
    Map<String, Declaration> byName = new LinkedHashMap<>();
    for (Declaration next : level) {
      Declaration earlier = byName.put(next.name, next);
      if (earlier != null && !(earlier.options.ofBuild() && earlier.options.isLike(next.options))) {
        throw Problems.of(
            "The %s has the same name as the %s. Give each its own name", next, earlier);
      }
    }
    return byName;
  }

  /** What tells it from the other stores of its owner. */
  public Object key() {
    return lifetime == Lifetime.RUN ? List.of(name) : List.of(element, name);
  }

  /** The scope whose end is the store's end. */
  TestScope owner(TestScope user) {
    return switch (lifetime) {
      case RUN -> user.run();
      case CLASS, CLASS_WITH_RESET -> classScope;
      default -> user;
    };
  }

  ClassLoader classLoader() {
    return classScope.name().testClass().getClassLoader();
  }

  @Override
  public String toString() {
    return "store \"" + name + "\" of " + describe(element);
  }

  /** Such as {@code field LeaderTest.store}. */
  public static String describe(AnnotatedElement element) {
    if (element instanceof Class<?> type) {
      return "class " + type.getName();
    } else if (element instanceof Field field) {
      return "field " + field.getDeclaringClass().getSimpleName() + "." + field.getName();
    } else if (element instanceof Parameter parameter) {
      String name = parameter.getType().getSimpleName() + " " + parameter.getName();
      return "parameter " + name + " of the " + describe(parameter.getDeclaringExecutable());
    } else if (element instanceof Method method) {
      return "method " + method.getDeclaringClass().getSimpleName() + "." + method.getName();
    }
    return "constructor of " + ((Executable) element).getDeclaringClass().getSimpleName();
  }
}
