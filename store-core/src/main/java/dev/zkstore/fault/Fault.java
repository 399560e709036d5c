package dev.zkstore.fault;

import dev.zkstore.internal.fault.FaultText;
import dev.zkstore.model.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A rule: what happens, and to which requests. It is immutable, and each selector returns a copy.
 *
 * <pre>{@code
 * Fault.loseReply().op(Operation.CREATE).path("/locks/**").times(1)
 * Fault.parse("lose-reply op=create path=/locks/** times=1")   // the same
 * }</pre>
 *
 * <p>An {@link Action.Event} with no {@code op}, {@code path}, {@code after} or {@code probability}
 * happens once, when it is injected: to its {@code session}, or to all. With one of them it happens
 * in place of a matching request, to that request's session.
 */
public final class Fault {
  // Assigned only on a fresh copy, before it is returned.
  private List<Action> actions;
  private Set<Operation> ops = Set.of();
  private Optional<String> path = Optional.empty();
  private OptionalLong session = OptionalLong.empty();
  private int after;
  private OptionalInt times = OptionalInt.empty();
  private double probability = 1;
  private long seed;

  private Fault(List<Action> actions) {
    this.actions = actions;
  }

  /** A rule that does this to every request, or at once if it is an event. */
  public static Fault of(Action action) {
    return new Fault(List.of(action));
  }

  /**
   * Reads the text form, which {@link #toString()} writes.
   *
   * @throws dev.zkstore.model.ZkStoreException naming the word at fault and the choices
   */
  public static Fault parse(String text) {
    return FaultText.parse(text);
  }

  /** A rule for {@link Action.LoseReply}. */
  public static Fault loseReply() {
    return of(new Action.LoseReply());
  }

  /** A rule for {@link Action.LoseRequest}. */
  public static Fault loseRequest() {
    return of(new Action.LoseRequest());
  }

  /** A rule for {@link Action.Fail}. */
  public static Fault fail(ErrorCode error) {
    return of(new Action.Fail(error));
  }

  /** A rule for {@link Action.Delay}. */
  public static Fault delay(Duration by) {
    return of(new Action.Delay(by));
  }

  /** A rule for {@link Action.Hold}. */
  public static Fault hold() {
    return of(new Action.Hold());
  }

  /** Selects requests of these kinds. A multi matches if any of its operations does. */
  public Fault op(Operation first, Operation... others) {
    return copy(fault -> fault.ops = Collections.unmodifiableSet(EnumSet.of(first, others)));
  }

  /** The selected kinds of request; empty for all. */
  public Set<Operation> ops() {
    return ops;
  }

  /**
   * Selects requests by their path, as the client sent it: without a sequence number. In the glob,
   * {@code ?} is one character, {@code *} any text within a segment and {@code **} any text at all.
   * A backslash escapes.
   */
  public Fault path(String glob) {
    return copy(fault -> fault.path = Optional.of(glob));
  }

  /** The glob that selects paths. */
  public Optional<String> path() {
    return path;
  }

  /** Selects one session. */
  public Fault session(long id) {
    return copy(fault -> fault.session = OptionalLong.of(id));
  }

  /** The selected session. */
  public OptionalLong session() {
    return session;
  }

  /** Lets this many matching requests pass first. */
  public Fault after(int count) {
    return copy(fault -> fault.after = count);
  }

  /** How many matching requests pass first. */
  public int after() {
    return after;
  }

  /** Fires at most this often. */
  public Fault times(int count) {
    return copy(fault -> fault.times = OptionalInt.of(count));
  }

  /** How often it fires at most. */
  public OptionalInt times() {
    return times;
  }

  /** Fires on each matching request with this chance. The same seed makes the same choices. */
  public Fault probability(double chance, long randomSeed) {
    return copy(
        fault -> {
          fault.probability = chance;
          fault.seed = randomSeed;
        });
  }

  /** The chance of firing on a matching request. */
  public double probability() {
    return probability;
  }

  /** The number from which the choices of {@link #probability()} are derived. */
  public long randomSeed() {
    return seed;
  }

  /** Adds an event that follows at once each time, before any other request runs. */
  public Fault then(Action.Event event) {
    List<Action> longer = new ArrayList<>(actions);
    longer.add(event);
    return copy(fault -> fault.actions = List.copyOf(longer));
  }

  /** What it does, in order. All but the first are events. */
  public List<Action> actions() {
    return actions;
  }

  private Fault copy(Consumer<Fault> change) {
    Fault copy = new Fault(actions);
    copy.ops = ops;
    copy.path = path;
    copy.session = session;
    copy.after = after;
    copy.times = times;
    copy.probability = probability;
    copy.seed = seed;
    change.accept(copy);
    return copy;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fault fault && toString().equals(fault.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The text form, such as {@code lose-reply op=create path=/locks/** times=1}. */
  @Override
  public String toString() {
    return FaultText.format(this);
  }
}
