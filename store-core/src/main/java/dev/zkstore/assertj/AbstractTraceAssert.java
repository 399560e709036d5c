package dev.zkstore.assertj;

import dev.zkstore.History;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.trace.Step;
import dev.zkstore.trace.Trace;
import java.util.List;

/**
 * Assertions on steps of the {@link Trace}. It holds only the latest, so once it has dropped some,
 * an assertion of a count or an absence is refused. Users do not extend this class.
 *
 * @param <S> the assertion's own type
 */
public abstract class AbstractTraceAssert<S extends AbstractTraceAssert<S>>
    extends AbstractSequenceAssert<S, Step> {
  final Trace trace;

  AbstractTraceAssert(
      List<Occurrence<Step>> all,
      Class<?> self,
      History history,
      Trace trace,
      String noun,
      List<String> types) {
    super(all, self, history, noun, types);
    this.trace = trace;
  }

  static Occurrence<Step> occurrence(Step step, Object type) {
    return new Occurrence<>(step, type.toString(), step.path(), step.session(), step.zxid());
  }

  abstract S over(List<Occurrence<Step>> some, Trace part);

  @Override
  S over(List<Occurrence<Step>> some) {
    return over(some, trace);
  }

  /**
   * Goes on with only what came after an earlier {@code store.trace()}, such as that after set-up.
   * What the trace has dropped before that point then does not matter.
   */
  public S since(Trace earlier) {
    long mark = earlier.lastNumber();
    if (mark > trace.lastNumber() || !continues(earlier)) {
      throw new EmptyClaim(
          "That trace is not an earlier one of this store. Take it with store.trace(), before the"
              + " steps to look at and after any reset()");
    }
    return narrow(over(select(each -> each.source().number() > mark), trace.since(mark)));
  }

  /** Steps are counted anew after a reset, so a number alone could hide the wrong ones. */
  private boolean continues(Trace earlier) {
    List<Step> from = trace.since(earlier.lastNumber() - 1).steps();
    if (earlier.steps().isEmpty()
        || from.isEmpty()
        || from.get(0).number() != earlier.lastNumber()) {
      return true;
    }
    Step last = earlier.steps().get(earlier.steps().size() - 1);
    Step same = from.get(0);
    return last.session() == same.session() && last.time() == same.time();
  }

  @Override
  S requireWhole() {
    if (trace.dropped() > 0) {
      throw new EmptyClaim(
          ("The trace has dropped %s, so it cannot show this. Take Trace before = store.trace()"
                  + " nearer to the steps that matter, and go on with since(before)")
              .formatted(Texts.count(trace.dropped(), "step")));
    }
    return myself;
  }
}
