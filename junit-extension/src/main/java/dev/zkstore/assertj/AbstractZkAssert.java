package dev.zkstore.assertj;

import dev.zkstore.History;
import dev.zkstore.model.Txn;
import java.util.function.Predicate;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * What zkstore's assertions share: the form of a failure. Users do not extend this class.
 *
 * @param <S> the assertion's own type
 * @param <A> the type of what it is about
 */
public abstract class AbstractZkAssert<S extends AbstractZkAssert<S, A>, A>
    extends AbstractAssert<S, A> {
  /** Where the nearest txns come from; null for a bare tree. */
  final @Nullable History history;

  AbstractZkAssert(A actual, Class<?> self, @Nullable History history) {
    super(actual, self);
    this.history = history;
  }

  /**
   * A failure that an IDE can diff.
   *
   * @param anchor the log is shown around the last txn that this accepts, or else at its end
   */
  AssertionError mismatch(String headline, String expected, String found, Predicate<Txn> anchor) {
    String message =
        headline
            + "\nexpected:"
            + FailureText.block(expected)
            + "\n but was:"
            + FailureText.block(found)
            + (history == null ? "" : FailureText.surroundings(history, anchor));
    return failureWithActualExpected(found, expected, "%s", message);
  }

  /** Hands the user's description and message on to an assertion about a part. */
  <T extends AbstractAssert<T, ?>> T narrow(T part) {
    part.info.description(info.description());
    part.info.overridingErrorMessage(info.overridingErrorMessage());
    return part;
  }
}
