package dev.zkstore.testng;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.annotations.PlainAnnotations;
import dev.zkstore.internal.annotations.StoreAnnotations;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.TestScope;
import dev.zkstore.internal.text.Problems;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The stores that a test class declares, and the fields of one instance that receive them. */
final class Fields {
  private final Object instance;
  private final TestScope classScope;
  private @Nullable Map<String, Declaration> declared;
  private final Map<Field, String> askedNames = new LinkedHashMap<>();

  Fields(Object instance, TestScope classScope) {
    this.instance = instance;
    this.classScope = classScope;
  }

  /** By name. It reads them on first need, where a mistake in them can fail a test. */
  synchronized Map<String, Declaration> declared() {
    if (declared == null) {
      List<Declaration> all =
          new ArrayList<>(PlainAnnotations.stores(instance.getClass(), classScope).values());
      for (Class<?> type = instance.getClass(); type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          read(field, all);
        }
      }
      declared = Declaration.byName(all);
    }
    return declared;
  }

  private void read(Field field, List<Declaration> all) {
    Map<String, Declaration> own = PlainAnnotations.stores(field, classScope);
    all.addAll(own.values());
    Optional<String> name =
        own.keySet().stream().findFirst().or(() -> PlainAnnotations.askedName(field));
    if (name.isPresent()) {
      StoreAnnotations.wantsAddress(field, field.getType());
      askedNames.put(field, name.get());
    }
  }

  /**
   * Fills the fields whose stores this place can have.
   *
   * @param concurrent whether other tests use the instance meanwhile
   * @param wanted chooses among those fields
   */
  void fill(Vantage place, boolean concurrent, BiPredicate<Field, Declaration> wanted) {
    askedNames.forEach(
        (field, name) -> {
          String asker = Declaration.describe(field);
          boolean isStatic = Modifier.isStatic(field.getModifiers());
          if (!place.isTest() && !isStatic && !place.knows(name)) {
            return;
          }
          Declaration store = place.named(name, asker);
          if (!wanted.test(field, store)
              || (store.lifetime() == Lifetime.METHOD && !place.isTest() && !isStatic)) {
            return;
          } else if (store.lifetime() == Lifetime.METHOD && concurrent) {
            throw Problems.of(
                "The %s would be filled by tests that run at once, since TestNG gives them one instance. Call ZkStoreListener.store() instead",
                asker);
          }
          ZkStore running = place.store(name, asker);
          Object value = field.getType() == String.class ? running.connectString() : running;
          StoreAnnotations.fill(field, instance, value);
        });
  }
}
