package dev.zkstore.internal.harness;

import dev.zkstore.internal.text.Problems;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One test's or class's use of a store that outlives it. It tells the store of a failure. */
final class SharedUse implements TestScope.Owned {
  private final RunningStore running;
  private final boolean resets;
  private final TestScope user;

  /** Where a failed test gets a copy of the store's files, which later tests would change. */
  private final @Nullable Path folder;

  SharedUse(RunningStore running, Declaration declaration, TestScope user) {
    this.running = running;
    this.user = user;
    boolean test = user.isTest();
    resets = test && declaration.lifetime() == StoreOptions.Lifetime.CLASS_WITH_RESET;
    Optional<String> advice = resets ? user.host().concurrency() : Optional.empty();
    if (advice.isPresent()) {
      throw Problems.of(
          "The %s is reset before each test, which would wreck tests that run beside %s. %s, or use a store for each test",
          declaration, user.name(), advice.get());
    }
    boolean kept = test && running.keep != StoreOptions.Retention.NEVER;
    folder = kept ? Folders.of(user, declaration) : null;
    if (folder != null) {
      Folders.empty(folder, declaration);
    }
    if (resets) {
      running.resetForTest(user);
    }
  }

  @Override
  public List<String> leftovers(Outcome outcome) {
    return resets ? running.leftovers.check(user, outcome) : List.of();
  }

  @Override
  public void end(Outcome outcome) {
    if (user.isTrial()) {
      running.trialEnded();
      return;
    } else if (!resets) {
      running.leftovers.attributeTo(user.name().toString());
    }
    if (outcome.failure() != null) {
      running.userFailed();
      if (folder != null) {
        Evidence evidence = new Evidence(user);
        evidence.copy(running, folder, outcome.failure().toString()).ifPresent(evidence::announce);
        evidence.publish(folder, true);
        Folders.failed(folder);
      }
    }
  }
}
