package dev.zkstore.internal.launch;

import dev.zkstore.Engine;
import dev.zkstore.internal.config.Switches;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one switch that the extension and the plugin obey. They read the properties; this decides.
 */
public final class EngineSwitch {
  /** The property that holds an engine's text form. */
  public static final String ENGINE = "zkstore.engine";

  /** The property that holds the connect string of a running ZooKeeper. */
  public static final String EXTERNAL = "zkstore.external";

  private EngineSwitch() {}

  /** The engine that the properties name, if any. */
  public static @Nullable Engine read(Switches switches) {
    List<@Nullable String> values = switches.together(ENGINE, EXTERNAL);
    return read(values.get(0), values.get(1));
  }

  /**
   * The engine that a pair of values names, or null if both are null or blank.
   *
   * @param engine an engine's text form
   * @param external a connect string, which alone means the external engine
   */
  public static @Nullable Engine read(@Nullable String engine, @Nullable String external) {
    if (external == null || external.isBlank()) {
      return engine == null || engine.isBlank() ? null : Engine.parse(engine);
    }
    if (engine != null && !engine.isBlank() && !engine.strip().equalsIgnoreCase("external")) {
      throw Problems.of(
          "Both the engine %s and the external ZooKeeper %s were given. Give only one of them",
          Texts.quote(engine), Texts.quote(external));
    }
    return Engine.external(external);
  }

  /**
   * A store's own engine wins over the switch, and the log is told.
   *
   * @param store the store's name in that message
   */
  public static Engine choose(
      @Nullable Engine own, @Nullable Engine switched, String store, Consumer<String> log) {
    if (own == null) {
      return switched != null ? switched : Engine.embedded();
    }
    if (switched != null && !own.equals(switched)) {
      log.accept(
          Texts.printable(
              "The store %s names its engine (%s), so the switch to %s does not apply to it"
                  .formatted(store, own, switched)));
    }
    return own;
  }
}
