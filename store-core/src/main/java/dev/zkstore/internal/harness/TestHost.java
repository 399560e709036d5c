package dev.zkstore.internal.harness;

import dev.zkstore.internal.text.IoConsumer;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a test framework knows of one test, class or run. */
public interface TestHost {
  /** The framework's value for a property such as {@code zkstore.keep}. */
  default @Nullable String property(String name) {
    return System.getProperty(name);
  }

  /** If other tests may run beside this one, the advice on how to prevent that. */
  default Optional<String> concurrency() {
    return Optional.empty();
  }

  /** Whether it can see another store too, so that a folder's name must tell them apart. */
  default boolean seesOthersThan(Declaration store) {
    return true;
  }

  /** Adds a line to the framework's own report. */
  default void publish(String key, String value) {}

  /**
   * Attaches a failed test's files to that report, if it takes files, in a folder that it names.
   */
  default void attach(String name, IoConsumer<Path> filler) {}
}
