package dev.zkstore.internal.annotations;

import dev.zkstore.Engine;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.StoreOptions.Retention;
import dev.zkstore.internal.harness.StoreOptions.Severity;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.junit.Check;
import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.Keep;
import dev.zkstore.junit.MavenZkStore;
import dev.zkstore.junit.Scope;
import dev.zkstore.junit.ZkConnectString;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.seed.Seed;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what users write about a store into the harness's options. */
public final class StoreAnnotations {
  private StoreAnnotations() {}

  /** The store of a test that declares none. */
  public static StoreOptions plain() {
    return options(
        "", new StoreBuilder(), Scope.DEFAULT, Keep.DEFAULT, Check.REPORT, Check.REPORT, List.of());
  }

  public static StoreOptions options(
      String name,
      StoreBuilder builder,
      Scope scope,
      Keep keep,
      Check openSessions,
      Check unfiredFaults,
      List<String> systemProperties) {
    return new StoreOptions(
        name,
        builder,
        false,
        Lifetime.valueOf(scope.name()),
        Retention.valueOf(keep.name()),
        Severity.valueOf(openSessions.name()),
        Severity.valueOf(unfiredFaults.name()),
        systemProperties);
  }

  public static StoreOptions of(MavenZkStore store) {
    return new StoreOptions(
        store.id(),
        new StoreBuilder().quickClients(store.quickClients()),
        true,
        store.reset() ? Lifetime.CLASS_WITH_RESET : Lifetime.CLASS,
        Retention.DEFAULT,
        Severity.valueOf(store.openSessions().name()),
        Severity.valueOf(store.unfiredFaults().name()),
        List.of());
  }

  /** A mistake names the element that has the annotation. */
  public static StoreOptions of(EmbeddedZkStore store, AnnotatedElement element) {
    try {
      return options(
          store.name().strip(),
          builderOf(store),
          store.scope(),
          store.keep(),
          store.openSessions(),
          store.unfiredFaults(),
          List.of(store.systemProperty()));
    } catch (ZkStoreException e) {
      throw new ZkStoreException(
          "@EmbeddedZkStore on the " + Declaration.describe(element) + ": " + e.getMessage(), e);
    }
  }

  /**
   * Gives a store its place.
   *
   * @param ofClass whether that place is there before any one test
   * @param ofOneTest whether it is a test method, or a parameter of one
   */
  public static Declaration declare(
      StoreOptions options,
      AnnotatedElement element,
      TestScope classScope,
      boolean ofClass,
      boolean ofOneTest) {
    Lifetime lifetime = options.lifetime();
    if (lifetime == Lifetime.DEFAULT) {
      lifetime = ofClass ? Lifetime.CLASS : Lifetime.METHOD;
    }
    if (ofOneTest
        && !options.ofBuild()
        && (lifetime == Lifetime.CLASS || lifetime == Lifetime.CLASS_WITH_RESET)) {
      throw Problems.of(
          "The %s declares a store with the scope %s, which no other test could see. Move the annotation to the class",
          Declaration.describe(element), lifetime);
    }
    String name = options.name().isEmpty() ? defaultName(element) : options.name();
    return new Declaration(options, element, classScope, name, lifetime);
  }

  /** Whether a field or parameter is for the connect string. One of the wrong type is refused. */
  public static boolean wantsAddress(AnnotatedElement target, Class<?> type) {
    boolean address = PlainAnnotations.find(target, ZkConnectString.class) != null;
    if (type != (address ? String.class : ZkStore.class)) {
      throw Problems.of(
          "The %s has the type %s. It must be a ZkStore, or a String with @ZkConnectString",
          Declaration.describe(target), type.getName());
    }
    return address;
  }

  public static void fill(Field field, @Nullable Object instance, Object value) {
    if (Modifier.isFinal(field.getModifiers())) {
      throw Problems.of(
          "The %s must not be final, as a store is put into it", Declaration.describe(field));
    }
    try {
      field.setAccessible(true);
      field.set(instance, value);
    } catch (IllegalAccessException e) {
      throw new ZkStoreException("Cannot set the " + Declaration.describe(field), e);
    }
  }

  private static String defaultName(AnnotatedElement element) {
    if (element instanceof Field field) {
      return field.getName();
    }
    return element instanceof Parameter parameter ? parameter.getName() : Declaration.DEFAULT_NAME;
  }

  private static StoreBuilder builderOf(EmbeddedZkStore store) {
    StoreBuilder builder = new StoreBuilder().port(store.port()).quickClients(store.quickClients());
    for (String seed : store.seed()) {
      builder.seed(seed);
    }
    for (String node : store.nodes()) {
      builder.seed(Seed.parse("node:" + node));
    }
    builder.settings(List.of(store.settings()));
    for (String fault : store.faults()) {
      builder.fault(fault);
    }
    if (!store.fixedClock().isBlank()) {
      builder.fixedClock(instant(store.fixedClock()));
    }
    if (store.randomSeed().length > 1) {
      throw new ZkStoreException("randomSeed takes one number");
    }
    for (long seed : store.randomSeed()) {
      builder.randomSeed(seed);
    }
    return store.engine().isBlank() ? builder : builder.engine(Engine.parse(store.engine()));
  }

  private static Instant instant(String text) {
    try {
      return OffsetDateTime.parse(text.strip()).toInstant();
    } catch (DateTimeParseException e) {
      throw new ZkStoreException(
          "fixedClock "
              + Texts.quote(text)
              + " is not an instant. Write a date, a time and a zone, as in 2030-01-01T00:00:00Z",
          e);
    }
  }
}
