package dev.zkstore.testng;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.annotations.StoreAnnotations;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.text.Problems;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a user's code is running: in a class, in a test, or in one run of a series.
 *
 * @param stores those that it can see, by name
 */
record Vantage(
    TestScope scope, InstanceState owner, Map<String, Declaration> stores, @Nullable Run run) {
  /** A test's own threads, and that of its timeout, inherit it. */
  private static final InheritableThreadLocal<Vantage> CURRENT = new InheritableThreadLocal<>();

  static Vantage current() {
    Vantage place = CURRENT.get();
    if (place == null || place.scope.hasEnded()) {
      throw new IllegalStateException("No TestNG test is running on this thread");
    }
    return place;
  }

  void enter() {
    CURRENT.set(this);
  }

  /** Starts the stores that are due here, and fills the instance's fields. */
  void prepare(boolean concurrent) {
    for (Declaration store : stores.values()) {
      if (isTest() || store.lifetime() != Lifetime.METHOD) {
        scope.prepare(store);
      }
    }
    owner.fields.fill(this, concurrent, (field, store) -> true);
  }

  boolean isTest() {
    return scope.name().method() != null;
  }

  /** Whether this name means a store here already. A test method may declare more. */
  boolean knows(String name) {
    return name.isEmpty()
        ? stores.size() == 1 || stores.containsKey(Declaration.DEFAULT_NAME)
        : stores.containsKey(name);
  }

  Declaration named(String name, String asker) {
    return Declaration.choose(stores, name, asker)
        .orElseGet(
            () ->
                StoreAnnotations.declare(
                    StoreAnnotations.plain(),
                    owner.instance.getClass(),
                    owner.scope,
                    false,
                    false));
  }

  ZkStore store(String name, String asker) {
    Declaration store = named(name, asker);
    if (store.lifetime() == Lifetime.METHOD && !isTest()) {
      throw Problems.of(
          "The %s comes before any one test, but the %s is fresh for each test. Declare the store with scope = Scope.CLASS, or take it in an instance field or in @BeforeMethod",
          asker, store);
    } else if (store.lifetime() != Lifetime.RUN && !isTest()) {
      owner.aboutToOpen(store, asker);
    }
    return scope.open(store);
  }
}
