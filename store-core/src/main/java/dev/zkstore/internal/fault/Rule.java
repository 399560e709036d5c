package dev.zkstore.internal.fault;

import dev.zkstore.fault.Action;
import dev.zkstore.fault.Fault;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.internal.trace.TraceStep.Subject;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One injected fault: which requests it selects, and how often it has. Safe on any thread. */
public final class Rule implements FaultRule {
  private final Fault fault;
  private final @Nullable Glob glob;
  private final SplittableRandom random;
  private final Consumer<Rule> releaser;
  private long matched;
  private int selected;
  private int fired;
  private boolean removed;

  /**
   * A request that a rule fires on.
   *
   * @param index the operation of a multi that matched; 0 for any other request
   */
  public record Match(Rule rule, int index) {}

  Rule(Fault fault, Consumer<Rule> releaser) {
    this.fault = fault;
    this.glob = fault.path().map(Glob::new).orElse(null);
    this.random = new SplittableRandom(fault.randomSeed());
    this.releaser = releaser;
  }

  /** Whether it is an event that needs no request, and so fires once, as it is injected. */
  public static boolean isImmediate(Fault fault) {
    return fault.actions().get(0) instanceof Action.Event
        && fault.ops().isEmpty()
        && fault.path().isEmpty()
        && fault.after() == 0
        && fault.probability() == 1;
  }

  /** Counts the request if it matches. It fires only if {@code mayFire}, as no older rule did. */
  synchronized @Nullable Match offer(long session, Subject request, boolean mayFire) {
    if (isSpent() || fault.session().orElse(session) != session) {
      return null;
    }
    Match match = match(request);
    if (match == null
        || ++matched <= fault.after()
        || !mayFire
        || random.nextDouble() >= fault.probability()) {
      return null;
    }
    selected++;
    return match;
  }

  synchronized boolean isSpent() {
    return removed || selected >= fault.times().orElse(Integer.MAX_VALUE);
  }

  private @Nullable Match match(Subject request) {
    Operation whole = request.operation();
    boolean wholeSelected =
        fault.ops().isEmpty() ? whole != Operation.CLOSE_SESSION : fault.ops().contains(whole);
    List<Subject> parts = request.parts().isEmpty() ? List.of(request) : request.parts();
    for (int i = 0; i < parts.size(); i++) {
      Operation op = parts.get(i).operation();
      String path = parts.get(i).path();
      if (op != null
          && (wholeSelected || fault.ops().stream().anyMatch(named -> named.includes(op)))
          && (glob == null || (!path.isEmpty() && glob.matches(path)))
          && canHappen(op)) {
        return new Match(this, i);
      }
    }
    return null;
  }

  private boolean canHappen(Operation op) {
    // An empty multi has no operation to fail.
    return !(fault.actions().get(0) instanceof Action.Fail fail)
        || (op != Operation.MULTI
            && op != Operation.MULTI_READ
            && FaultChecks.possibleErrors(op).contains(fail.error()));
  }

  synchronized void countFiring() {
    fired++;
    notifyAll();
  }

  @Override
  public Fault fault() {
    return fault;
  }

  @Override
  public synchronized int timesFired() {
    return fired;
  }

  @Override
  public synchronized void awaitFired(int times, Duration timeout) {
    if (!Threads.await(this, () -> fired >= times, timeout, "a fault to fire")) {
      throw Problems.of(
          "The fault %s fired %s of %s times within %s",
          Texts.quote(fault.toString()), fired, times, Durations.format(timeout));
    }
  }

  @Override
  public void release() {
    releaser.accept(this);
  }

  @Override
  public void remove() {
    synchronized (this) {
      removed = true;
    }
    release();
  }

  @Override
  public synchronized boolean isRemoved() {
    return removed;
  }

  @Override
  public String toString() {
    return fault + " (fired " + timesFired() + " times)";
  }
}
