package dev.zkstore.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.AnnotationSupport.isAnnotated;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;
import static org.junit.platform.commons.support.ReflectionSupport.findFields;

import dev.zkstore.internal.annotations.PlainAnnotations;
import dev.zkstore.internal.annotations.StoreAnnotations;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestInstances;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.TestAbortedException;

/** One test class of a run. What it declares is read once, since each test asks several times. */
final class TestClass {
  private static final List<Class<? extends Annotation>> MARKS =
      List.of(
          EmbeddedZkStore.class, MavenZkStore.class, InjectZkStore.class, ZkConnectString.class);

  final JupiterHost host;
  final Class<?> type;

  /** Those with any annotation. */
  final List<Field> fields;

  final List<Field> markedFields;
  final List<Field> extensionFields;

  /** An engine's refusal that met the whole class. */
  volatile @Nullable TestAbortedException refusal;

  /** Whether that came before any of its code ran, so that it has nothing to tear down. */
  volatile boolean neverSetUp;

  private final List<Parameter> setUpParameters;
  private final Map<AnnotatedElement, List<Declaration>> declared = new ConcurrentHashMap<>();

  TestClass(JupiterHost host, Class<?> type) {
    this.host = host;
    this.type = type;
    fields = findFields(type, field -> field.getAnnotations().length > 0, TOP_DOWN);
    markedFields = fields.stream().filter(TestClass::isMarked).toList();
    extensionFields = fields.stream().filter(f -> isAnnotated(f, RegisterExtension.class)).toList();
    List<Executable> setUp = new ArrayList<>(List.of(type.getDeclaredConstructors()));
    setUp.addAll(findAnnotatedMethods(type, BeforeAll.class, TOP_DOWN));
    setUp.addAll(findAnnotatedMethods(type, BeforeEach.class, TOP_DOWN));
    setUp.removeIf(Executable::isSynthetic);
    setUpParameters = setUp.stream().flatMap(each -> Arrays.stream(each.getParameters())).toList();
  }

  /** Whether it declares a store or asks for one. */
  static boolean isMarked(AnnotatedElement element) {
    return MARKS.stream().anyMatch(mark -> isAnnotated(element, mark));
  }

  static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }

  /** What the parameters of its constructor, {@code @BeforeAll} and {@code @BeforeEach} declare. */
  List<Declaration> ofSetUp() {
    List<Declaration> stores = new ArrayList<>();
    setUpParameters.forEach(parameter -> stores.addAll(on(parameter)));
    return stores;
  }

  /** What annotations declare on one element, inherited and composed ones included. */
  List<Declaration> on(AnnotatedElement element) {
    return declared.computeIfAbsent(element, this::read);
  }

  private List<Declaration> read(AnnotatedElement element) {
    Executable method =
        element instanceof Parameter parameter ? parameter.getDeclaringExecutable() : null;
    boolean ofClass =
        isAnnotated(method, BeforeAll.class)
            || isAnnotated(method, AfterAll.class)
            || (element instanceof Field field && isStatic(field));
    boolean ofOneTest = element instanceof Method || isAnnotated(method, Testable.class);
    return List.copyOf(PlainAnnotations.stores(element, host.scope, ofClass, ofOneTest).values());
  }

  Declaration declare(StoreOptions options, AnnotatedElement element) {
    return StoreAnnotations.declare(options, element, host.scope, false, false);
  }

  /** Its instance around a test, once there is one. */
  @Nullable Object instance(JupiterHost user) {
    List<Object> instances =
        user.context.getTestInstances().map(TestInstances::getAllInstances).orElse(List.of());
    int depth = host.classes.size() - 1;
    return depth < instances.size() ? instances.get(depth) : null;
  }

  /** The extension of ours that a field registers, once it has a value. */
  Optional<ZkStoreExtension> registered(Field field, JupiterHost user) {
    Object instance = isStatic(field) ? null : instance(user);
    if (instance == null && !isStatic(field)) {
      return Optional.empty();
    }
    return ReflectionSupport.tryToReadFieldValue(field, instance)
        .toOptional()
        .filter(ZkStoreExtension.class::isInstance)
        .map(ZkStoreExtension.class::cast);
  }
}
