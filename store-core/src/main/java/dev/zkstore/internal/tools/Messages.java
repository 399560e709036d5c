package dev.zkstore.internal.tools;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** Where a front end shows what is not a result. */
public interface Messages {
  /** Those of a log, which has no line for progress to replace. */
  static Messages of(Consumer<String> say, Consumer<String> warn) {
    return new Messages() {
      @Override
      public void say(String message) {
        say.accept(message);
      }

      @Override
      public void warn(String message) {
        warn.accept(message);
      }
    };
  }

  void say(String message);

  void warn(String message);

  /** Tells how far the work is. The next output may replace it. */
  default void progress(String text) {}

  /** Runs work that cannot tell how far it is. */
  default <T> T during(String activity, Supplier<T> work) {
    return work.get();
  }
}
