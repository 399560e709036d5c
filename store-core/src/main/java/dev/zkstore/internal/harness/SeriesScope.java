package dev.zkstore.internal.harness;

import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.explore.SeriesHost;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.text.Problems;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A test that is swept or explored, as its series sees it.
 *
 * @param key the name under which its warnings are published
 * @param assumption recognises the framework's failed assumptions
 */
public record SeriesScope(TestScope test, String key, Predicate<Throwable> assumption)
    implements SeriesHost {
  /** Gives a run its store, and returns what it needs to conclude. */
  public Run.Remains attach(Run run, TestScope scope, Declaration store) {
    if (store.lifetime() != Lifetime.METHOD && store.lifetime() != Lifetime.CLASS_WITH_RESET) {
      throw Problems.of(
          "%s needs a fresh store for each run, but the %s has the scope %s. Use METHOD or CLASS_WITH_RESET",
          name(), store, store.lifetime());
    }

    if (run.isTrial()) {
      scope.trial();
    }
    if (!run.isClean()) {
      scope.faulted();
    }
    run.attach(scope.open(store));
    return new Run.Remains() {
      @Override
      public Optional<AssertionError> leftovers() {
        return scope.leftovers();
      }

      @Override
      public Optional<Path> save(String suffix, String failure) {
        return scope.save(store, suffix, failure);
      }
    };
  }

  @Override
  public String name() {
    return test.name().toString();
  }

  @Override
  public Optional<String> property(String name) {
    return test.settings().get(name);
  }

  @Override
  public Optional<Path> file(String extension) {
    return Optional.of(test.file(extension));
  }

  @Override
  public boolean aborts(Throwable thrown) {
    return assumption.test(thrown) || Outcome.refusalIn(thrown, assumption).isPresent();
  }

  @Override
  public void info(String message) {
    test.info(message);
  }

  @Override
  public void warn(String message) {
    test.warn(key, message);
  }
}
