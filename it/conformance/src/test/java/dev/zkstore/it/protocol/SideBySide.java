package dev.zkstore.it.protocol;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;

/** Runs scenarios on a fresh real server and a fresh store that have the same settings. */
final class SideBySide implements AutoCloseable {
  private final Map<String, String> settings = new HashMap<>();
  private final Path scratch;
  private final Oracle oracle;

  /** What a client does to one server. */
  interface Scenario {
    void run(Transcript on) throws Exception;
  }

  /** What each side showed. */
  record Outcome(List<String> real, List<String> store) {
    boolean same() {
      return real.equals(store);
    }

    /** The first line that differs, after those that led to it. */
    String difference() {
      int at = 0;
      while (at < real.size() && at < store.size() && real.get(at).equals(store.get(at))) {
        at++;
      }
      return String.join("\n", real.subList(Math.max(0, at - 25), at))
          + "\nZooKeeper: "
          + (at < real.size() ? real.get(at) : "(nothing more)")
          + "\nzkstore:   "
          + (at < store.size() ? store.get(at) : "(nothing more)");
    }
  }

  /** Each setting is {@code name=value}. Defaults that differ are given ZooKeeper's values. */
  SideBySide(String... given) {
    settings.put("tickTime", "3000");
    settings.put("extendedTypesEnabled", "false");
    for (String setting : given) {
      String[] parts = setting.split("=", 2);
      settings.put(parts[0], parts[1]);
    }
    try {
      scratch = Files.createTempDirectory("side-by-side");
      oracle = new Oracle(settings, scratch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs one scenario under its own settings; see {@link #same}. */
  static String once(List<String> settings, Scenario scenario) {
    try (SideBySide both = new SideBySide(settings.toArray(String[]::new))) {
      return both.same(scenario);
    }
  }

  /** Fails unless both sides show the same, and returns what that is. */
  String same(Scenario scenario) {
    Outcome outcome = run(scenario, store -> {});
    if (!outcome.same()) {
      throw new AssertionError("The servers differ:\n" + outcome.difference());
    }
    return String.join("\n", outcome.real) + "\n";
  }

  Outcome run(Scenario scenario, Consumer<Transcript> prepareStore) {
    CompletableFuture<List<String>> real =
        CompletableFuture.supplyAsync(() -> runOn("real", oracle::start, scenario));
    List<String> store;
    try {
      store =
          runOn(
              "store",
              directory -> EmbeddedServer.start(settings, directory),
              on -> {
                prepareStore.accept(on);
                scenario.run(on);
              });
    } finally {
      real.join();
    }
    return new Outcome(real.join(), store);
  }

  private List<String> runOn(String side, Function<Path, Server> start, Scenario scenario) {
    Path directory = scratch.resolve(side);
    try (Server server = start.apply(directory);
        Transcript transcript = new Transcript(server)) {
      scenario.run(transcript);
      return transcript.lines();
    } catch (Exception | AssertionError e) {
      throw new AssertionError("The scenario failed on the side '" + side + "': " + e, e);
    } finally {
      FileUtils.deleteQuietly(directory.toFile());
    }
  }

  @Override
  public void close() {
    oracle.close();
    FileUtils.deleteQuietly(scratch.toFile());
  }
}
