package dev.zkstore.internal.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The properties {@code zkstore.*}, each of which can also come from the environment: Gradle passes
 * that on to tests, and not {@code -D}. A blank value counts as none.
 */
public class Switches {
  /** Kept, since each test asks for several. */
  private static final Map<String, List<String>> SPELLINGS = new ConcurrentHashMap<>();

  private final @Nullable Function<String, @Nullable String> configured;

  /** Reads a front end's own properties, such as JUnit's configuration parameters. */
  public Switches(@Nullable Function<String, @Nullable String> configured) {
    this.configured = configured;
  }

  /** System properties and the environment. */
  public static Switches system() {
    return new Switches(null);
  }

  @Nullable String property(String name) {
    return System.getProperty(name);
  }

  @Nullable String environment(String name) {
    return System.getenv(name);
  }

  /** A system property wins over the environment, and that over a file such as JUnit's. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(together(name).get(0));
  }

  /** Properties that make one choice between them, and so all come from the same place. */
  public List<@Nullable String> together(String... names) {
    boolean given = false;
    boolean inEnvironment = false;
    for (String name : names) {
      given |= clean(property(name)) != null;
      inEnvironment |= variable(name) != null;
    }
    List<@Nullable String> values = new ArrayList<>();
    for (String name : names) {
      values.add(
          inEnvironment && !given
              ? variable(name)
              : clean(configured == null ? property(name) : configured.apply(name)));
    }
    return values;
  }

  /**
   * {@code ZKSTORE_QUICK_CLIENTS} or {@code ZKSTORE_QUICKCLIENTS} for {@code zkstore.quickClients}.
   */
  private @Nullable String variable(String name) {
    for (String spelling : SPELLINGS.containsKey(name) ? SPELLINGS.get(name) : spell(name)) {
      String value = clean(environment(spelling));
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private static List<String> spell(String name) {
    String joined = name.replace('.', '_');
    StringBuilder words = new StringBuilder();
    for (int i = 0; i < joined.length(); i++) {
      words.append(Character.isUpperCase(joined.charAt(i)) ? "_" : "").append(joined.charAt(i));
    }
    List<String> spellings =
        List.of(words.toString().toUpperCase(Locale.ROOT), joined.toUpperCase(Locale.ROOT));
    SPELLINGS.put(name, spellings);
    return spellings;
  }

  private static @Nullable String clean(@Nullable String value) {
    return value == null || value.isBlank() ? null : value.strip();
  }
}
