package dev.zkstore.junit;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.annotations.PlainAnnotations;
import dev.zkstore.internal.annotations.StoreAnnotations;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** Starts the declared stores, and fills fields and parameters. Every step can be repeated. */
final class Injection {
  private Injection() {}

  /** Starts the stores that outlive a test, and fills the fields that are there for all tests. */
  static void prepareClass(TestClass type) {
    for (Declaration declaration : Declarations.visible(type.host).values()) {
      if (declaration.lifetime() != Lifetime.METHOD) {
        type.host.scope.prepare(declaration);
      }
    }
    for (Field field : type.markedFields) {
      Object instance = type.instance(type.host);
      if (TestClass.isStatic(field) || (instance != null && isShared(field, type))) {
        StoreAnnotations.fill(field, instance, value(field, field.getType(), type, type.host));
      }
    }
  }

  /** Starts a constructor's stores here, where an engine's refusal can still abort the test. */
  static void prepareConstructor(Class<?> type, JupiterHost user) {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      for (Parameter parameter : constructor.getParameters()) {
        if (!constructor.isSynthetic() && wants(parameter)) {
          resolve(parameter, user);
        }
      }
    }
  }

  static void prepareTest(JupiterHost test) {
    Declarations.visible(test).values().forEach(test.scope::prepare);
    for (TestClass around : test.classes) {
      // These reach the test through its own fields, even where another store hides their name.
      around.ofSetUp().forEach(test.scope::prepare);
      for (Field field : around.markedFields) {
        Object instance = around.instance(test);
        if (instance != null && !TestClass.isStatic(field)) {
          StoreAnnotations.fill(field, instance, value(field, field.getType(), around, test));
        }
      }
    }
  }

  static boolean wants(Parameter parameter) {
    return parameter.getType() == ZkStore.class || TestClass.isMarked(parameter);
  }

  static Object resolve(Parameter parameter, JupiterHost user) {
    Executable method = parameter.getDeclaringExecutable();
    if (!method.equals(user.method) && TestClass.isMarked(method)) {
      throw new ExtensionConfigurationException(
          "The %s is not a test, so it cannot declare a store. Move the annotation to the class or to a parameter"
              .formatted(Declaration.describe(method)));
    }
    TestClass home = user.testClass();
    for (TestClass around : user.classes) {
      home = method.getDeclaringClass().isAssignableFrom(around.type) ? around : home;
    }
    return value(parameter, parameter.getType(), home, user);
  }

  private static Object value(
      AnnotatedElement target, Class<?> type, TestClass home, JupiterHost user) {
    boolean address = StoreAnnotations.wantsAddress(target, type);
    Declaration declaration = declaration(target, home, user);
    if (declaration.lifetime() == Lifetime.METHOD && user.method == null) {
      throw new ExtensionConfigurationException(tooEarly(target, declaration));
    }
    ZkStore store = user.scope.open(declaration);
    return address ? store.connectString() : store;
  }

  private static String tooEarly(AnnotatedElement target, Declaration declaration) {
    boolean constructor =
        target instanceof Parameter parameter
            && parameter.getDeclaringExecutable() instanceof Constructor;
    return "The %s is filled before any one test%s, but the %s is fresh for each test. Declare the store with scope = Scope.CLASS, or take it in an instance field or in a parameter of a test or of @BeforeEach"
        .formatted(
            Declaration.describe(target),
            constructor ? " (under PER_CLASS, and before JUnit 5.12)" : "",
            declaration);
  }

  private static Declaration declaration(
      AnnotatedElement target, TestClass home, JupiterHost user) {
    List<Declaration> own = home.on(target);
    return own.isEmpty()
        ? Declarations.named(
            PlainAnnotations.askedName(target).orElse(""), user, Declaration.describe(target))
        : own.get(0);
  }

  /** Whether a field under PER_CLASS means a store that is already known, and outlives a test. */
  private static boolean isShared(Field field, TestClass type) {
    String name = PlainAnnotations.askedName(field).orElse("");
    boolean known =
        name.isEmpty()
            || Declarations.visible(type.host).containsKey(name)
            || !type.on(field).isEmpty();
    return known && declaration(field, type, type.host).lifetime() != Lifetime.METHOD;
  }
}
