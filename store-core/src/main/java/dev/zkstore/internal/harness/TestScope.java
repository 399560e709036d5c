package dev.zkstore.internal.harness;

import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.config.Switches;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.text.Problems;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One test, class or run, with all that lives as long as it does. */
public final class TestScope {
  private final @Nullable TestScope parent;
  private final TestName name;
  private final TestHost host;
  private final Map<Object, AtomicReference<Object>> slots = new ConcurrentHashMap<>();

  /** Newest first. */
  private final Deque<Owned> owned = new ConcurrentLinkedDeque<>();

  private volatile boolean ended;
  private volatile boolean trial;
  private volatile boolean faulted;
  private volatile boolean series;

  /** Something that ends with its scope. */
  interface Owned {
    /** Reports what was left behind, and returns the part of it that is to fail the scope. */
    default List<String> leftovers(Outcome outcome) {
      return List.of();
    }

    void end(Outcome outcome);
  }

  private interface Rest extends AutoCloseable {
    @Override
    void close();
  }

  /** The scope of the whole run has no parent. */
  public TestScope(@Nullable TestScope parent, TestName name, TestHost host) {
    this.parent = parent;
    this.name = name;
    this.host = host;
  }

  /** A further run of this test, in which its stores are fresh or reset again. */
  public TestScope again(int number, String label) {
    return new TestScope(this, name.invocation(number, "[" + number + "] " + label), host);
  }

  public TestName name() {
    return name;
  }

  /** The properties {@code zkstore.*}, from the framework and the environment. */
  public Switches settings() {
    return new Switches(host::property);
  }

  /** Starts the store, or resets it for this test, unless that has been done. */
  public void prepare(Declaration store) {
    running(store);
  }

  /** The store for a user's code, which can change it without a txn: by a fault, or a stop. */
  public ZkStore open(Declaration store) {
    return running(store).handOut();
  }

  private RunningStore running(Declaration store) {
    TestScope owner = store.owner(this);
    if (store.options().ofBuild()) {
      Turns.of(this).take(store);
    }
    RunningStore running =
        owner.own(store.key(), RunningStore.class, () -> new RunningStore(store, this));
    if (store.lifetime() == Lifetime.RUN
        && !store.options().isLike(running.declaration.options())) {
      throw Problems.of(
          "The %s differs from the %s, and the whole run shares stores by name. Declare them alike, or give each its own name",
          store, running.declaration);
    }
    if (owner != this) {
      own(running, SharedUse.class, () -> new SharedUse(running, store, this));
    }
    return running;
  }

  /** This test as a sweep or an exploration, whose stores have {@code all} as their default. */
  public SeriesScope asSeries(String key, Predicate<Throwable> assumption) {
    series = true;
    return new SeriesScope(this, key, assumption);
  }

  /** From here on it keeps and prints nothing but what is {@linkplain #save saved}. */
  public void trial() {
    trial = true;
  }

  /** A fault that is not the test's own may keep the test from where its rules would fire. */
  public void faulted() {
    faulted = true;
  }

  /** The failure that this test's open sessions and unfired rules amount to now, if any. */
  public Optional<AssertionError> leftovers() {
    return verdict(Outcome.PASSED);
  }

  private Optional<AssertionError> verdict(Outcome outcome) {
    List<String> lines = owned.stream().flatMap(each -> each.leftovers(outcome).stream()).toList();
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(new AssertionError(String.join("\n", lines)));
  }

  /**
   * Saves a store's files as they are now, with a report, in place of what an earlier run of the
   * same test saved under this suffix.
   *
   * @return the report, unless no files are kept
   */
  public Optional<Path> save(Declaration store, String suffix, String failure) {
    RunningStore running = running(store);
    if (running.keep == StoreOptions.Retention.NEVER) {
      return Optional.empty();
    }
    TestScope test = parent != null && parent.isTest() ? parent : this;
    Path folder = test.own(suffix, Path.class, () -> Folders.saved(test, store, suffix));
    Folders.empty(folder, store);
    return new Evidence(this).copy(running, folder, failure);
  }

  /** A file beside the folders of this test. */
  public Path file(String extension) {
    return Folders.file(this, extension);
  }

  public void info(String message) {
    if (!trial) {
      Notices.log(host, Level.INFO, message);
    }
  }

  /** Goes to the log too, since Surefire shows nothing that is published. */
  public void warn(String key, String message) {
    Notices.log(host, Level.WARNING, message);
    host.publish(key, message);
  }

  /** Logs why this is skipped, since Surefire's console does not say, and returns the reason. */
  public String skip(Throwable refusal) {
    info("Skipping " + name() + ": " + refusal.getMessage());
    return String.valueOf(refusal.getMessage());
  }

  /**
   * Ends all that it owns, newest first, and carries on past failures.
   *
   * @throws AssertionError if leftovers are to fail a test that has passed
   */
  public void end(Outcome outcome) {
    ended = true;
    Notices.keepAudible();
    Optional<AssertionError> verdict = Optional.empty();
    try {
      verdict = trial || outcome.aborted() ? verdict : verdict(outcome);
    } finally {
      endOwned(verdict.map(failure -> new Outcome(failure, false)).orElse(outcome));
    }
    if (verdict.isPresent()) {
      throw verdict.get();
    }
  }

  private void endOwned(Outcome outcome) {
    Owned next = owned.poll();
    if (next != null) {
      try (Rest unused = () -> endOwned(outcome)) {
        next.end(outcome);
      }
    }
  }

  public boolean hasEnded() {
    return ended;
  }

  /** The one value under this key. Other keys do not wait while it is made. */
  <T> T own(Object key, Class<T> type, Supplier<T> create) {
    AtomicReference<Object> slot =
        slots.computeIfAbsent(List.of(type, key), unused -> new AtomicReference<>());
    synchronized (slot) {
      if (slot.get() == null) {
        slot.set(create.get());
        if (slot.get() instanceof Owned ending) {
          owned.push(ending);
        }
      }
      return type.cast(Objects.requireNonNull(slot.get()));
    }
  }

  TestHost host() {
    return host;
  }

  TestScope run() {
    return parent == null ? this : parent.run();
  }

  TestScope outermostClass() {
    return parent == null || parent.parent == null ? this : parent.outermostClass();
  }

  Path buildDirectory() {
    return run().own("build", Path.class, () -> RunSettings.buildDirectory(this));
  }

  boolean isTest() {
    return name().method() != null;
  }

  boolean isTrial() {
    return trial;
  }

  boolean isFaulted() {
    return faulted;
  }

  QuickClients defaultQuickClients() {
    return series
        ? QuickClients.ALL
        : parent == null ? QuickClients.CLOSE : parent.defaultQuickClients();
  }
}
