package dev.zkstore.internal.harness;

import dev.zkstore.internal.text.Problems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The system properties that hold one store's connect string, and what they held before. */
final class AddressProperties implements AutoCloseable {
  private final Holders holders;
  private final List<String> names;
  private final Map<String, @Nullable String> before = new HashMap<>();

  /** Which running store has which property. */
  private static final class Holders {
    final Map<String, Declaration> byName = new ConcurrentHashMap<>();
  }

  AddressProperties(Declaration store, TestScope user) {
    holders = user.run().own("", Holders.class, Holders::new);
    names = store.options().systemProperties().stream().distinct().toList();
    synchronized (holders) {
      for (String name : names) {
        if (name.isBlank()) {
          throw Problems.of("The %s has a blank systemProperty", store);
        } else if (holders.byName.containsKey(name)) {
          throw Problems.of(
              "The %s wants the system property %s, but the %s is running and has it. Share one store with Scope.RUN, or do not run these tests at once",
              store, name, holders.byName.get(name));
        }
      }
      names.forEach(name -> holders.byName.put(name, store));
    }
  }

  void set(String connectString) {
    names.forEach(name -> before.put(name, System.setProperty(name, connectString)));
  }

  @Override
  public void close() {
    before.forEach((name, old) -> System.getProperties().compute(name, (key, ours) -> old));
    names.forEach(holders.byName::remove);
  }
}
