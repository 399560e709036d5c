package dev.zkstore.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findRepeatableAnnotations;

import dev.zkstore.internal.annotations.StoreAnnotations;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/**
 * Finds the stores that a test can see. It reads them all from the test's classes, registered ones
 * too, so the order in which JUnit calls several instances of the extension does not matter.
 */
final class Declarations {
  private Declarations() {}

  /** By name. An inner declaration hides an outer one. */
  static Map<String, Declaration> visible(JupiterHost user) {
    Map<String, Declaration> visible = new LinkedHashMap<>();
    for (TestClass around : user.classes) {
      around.ofSetUp().forEach(declaration -> visible.put(declaration.name(), declaration));
      List<Declaration> level = new ArrayList<>(around.on(around.type));
      around.fields.forEach(field -> level.addAll(around.on(field)));
      for (Field field : around.extensionFields) {
        around
            .registered(field, user)
            .map(ZkStoreExtension::options)
            .ifPresent(options -> level.add(around.declare(options, field)));
      }
      visible.putAll(Declaration.byName(level));
    }
    if (user.method != null) {
      List<Declaration> level = new ArrayList<>(user.testClass().on(user.method));
      for (Parameter parameter : user.method.getParameters()) {
        level.addAll(user.testClass().on(parameter));
      }
      visible.putAll(Declaration.byName(level));
    }
    return visible;
  }

  /**
   * The store that a user asks for.
   *
   * @param name empty for the default store, or else the only one
   * @param asker who asks, for messages
   */
  static Declaration named(String name, JupiterHost user, String asker) {
    return Declaration.choose(visible(user), name, asker).orElseGet(() -> undeclared(user, asker));
  }

  /** An empty store in place of a registered one would be a second that the test never sees. */
  private static Declaration undeclared(JupiterHost user, String asker) {
    TestClass own = user.testClass();
    for (Field field : own.extensionFields) {
      if (field.getType() == ZkStoreExtension.class
          && !TestClass.isStatic(field)
          && own.instance(user) == null) {
        throw new ExtensionConfigurationException(
            "The %s is filled before the %s has its store. Make that field static"
                .formatted(asker, Declaration.describe(field)));
      }
    }
    return own.declare(StoreAnnotations.plain(), own.type);
  }

  /** Spring would load its context with no address, and so connect to its default server. */
  static void refusePropertiesThatSpringWouldMiss(JupiterHost user) {
    for (Declaration store : visible(user).values()) {
      if (store.lifetime() == Lifetime.METHOD
          && !store.options().systemProperties().isEmpty()
          && user.classes.stream().anyMatch(Declarations::runsWithSpring)) {
        throw new ExtensionConfigurationException(
            "The %s would set its systemProperty after Spring has loaded its context. Declare it with scope = Scope.CLASS"
                .formatted(store));
      }
    }
  }

  private static boolean runsWithSpring(TestClass around) {
    return findRepeatableAnnotations(around.type, ExtendWith.class).stream()
        .flatMap(annotation -> Arrays.stream(annotation.value()))
        .anyMatch(extension -> extension.getSimpleName().equals("SpringExtension"));
  }

  static boolean isRegistered(ZkStoreExtension extension, JupiterHost user) {
    return user.classes.stream()
        .flatMap(c -> c.extensionFields.stream().flatMap(f -> c.registered(f, user).stream()))
        .anyMatch(extension::equals);
  }
}
