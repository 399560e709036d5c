package dev.zkstore.internal.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties {@code zkstore.*}, each of which can also come from the environment: Gradle passes
 * that on to tests, and not {@code -D}. A blank value counts as none.
 */
public final class Switches {
  /** Nearly always empty, which spares each test the look-ups. */
  private static final Map<String, String> ENVIRONMENT = ours(System.getenv());

  private final @Nullable Function<String, @Nullable String> configured;
  private final @Nullable Map<String, String> system;
  private final Map<String, String> environment;

  /**
   * Reads a front end's own properties, such as JUnit's configuration parameters, if it has any.
   */
  public Switches(@Nullable Function<String, @Nullable String> configured) {
    this(configured, null, ENVIRONMENT);
  }

  /** {@code system} stands in for the JVM's properties. */
  Switches(
      @Nullable Function<String, @Nullable String> configured,
      @Nullable Map<String, String> system,
      Map<String, String> environment) {
    this.configured = configured;
    this.system = system;
    this.environment = environment;
  }

  /** System properties and the environment. */
  public static Switches system() {
    return new Switches(null);
  }

  private static Map<String, String> ours(Map<String, String> environment) {
    Map<String, String> ours = new HashMap<>();
    for (String name : environment.keySet()) {
      if (name.startsWith("ZKSTORE_")) {
        ours.put(name, environment.get(name));
      }
    }
    return ours;
  }

  /** A system property wins over the environment, and that over a file such as JUnit's. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(read(name, isInEnvironment(name)));
  }

  /** Properties that make one choice between them, and so all come from the same place. */
  public List<@Nullable String> together(String... names) {
    List<@Nullable String> values = new ArrayList<>();
    for (String name : names) {
      values.add(read(name, isInEnvironment(names)));
    }
    return values;
  }

  private boolean isInEnvironment(String... names) {
    return !environment.isEmpty()
        && Stream.of(names).anyMatch(name -> variable(name) != null)
        && Stream.of(names).allMatch(name -> clean(property(name)) == null);
  }

  private @Nullable String read(String name, boolean inEnvironment) {
    return inEnvironment
        ? variable(name)
        : clean(configured == null ? property(name) : configured.apply(name));
  }

  private @Nullable String property(String name) {
    return system == null ? System.getProperty(name) : system.get(name);
  }

  /**
   * {@code ZKSTORE_QUICK_CLIENTS} or {@code ZKSTORE_QUICKCLIENTS} for {@code zkstore.quickClients}.
   */
  private @Nullable String variable(String name) {
    String joined = name.replace('.', '_');
    String apart = joined.replaceAll("[A-Z]", "_$0");
    String value = clean(environment.get(apart.toUpperCase(Locale.ROOT)));
    return value != null ? value : clean(environment.get(joined.toUpperCase(Locale.ROOT)));
  }

  private static @Nullable String clean(@Nullable String value) {
    return value == null || value.isBlank() ? null : value.strip();
  }
}
