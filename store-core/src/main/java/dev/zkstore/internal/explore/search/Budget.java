package dev.zkstore.internal.explore.search;

import dev.zkstore.internal.explore.SeriesHost;
import dev.zkstore.internal.explore.plan.Plan;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** How far an exploration goes. A property overrides what the test says. */
record Budget(int runs, Duration time, long seed, List<Plan> replays) {
  static final String TIME = "zkstore.explore.time";
  static final String RUNS = "zkstore.explore.runs";
  static final String SEED = "zkstore.explore.seed";
  static final String REPLAY = "zkstore.explore.replay";

  /** The second shows which names are random, and how long a run takes in a warm JVM. */
  static final int CLEAN_RUNS = 2;

  private static final int DEFAULT_RUNS = 200;
  private static final Duration DEFAULT_TIME = Duration.ofSeconds(60);

  static Budget of(ExploreOptions options, SeriesHost host) {
    refuseMisspeltProperties();
    Optional<Duration> time = read(host, TIME, Durations::parse, "a duration, such as 10m");
    Optional<Integer> runs = read(host, RUNS, Integer::valueOf, "a whole number, such as 500");
    if (time.isEmpty()) {
      time = Optional.ofNullable(options.time);
      runs = runs.or(() -> Optional.ofNullable(options.runs));
    }
    return new Budget(
        runs.orElse(time.isPresent() ? Integer.MAX_VALUE : DEFAULT_RUNS),
        time.orElse(DEFAULT_TIME),
        read(host, SEED, Long::valueOf, "a whole number, such as 7").orElse(options.seed),
        host.property(REPLAY).map(List::of).orElse(options.replays).stream()
            .map(Plan::parse)
            .toList());
  }

  /** A misspelt replay would run a search in its place, which might pass. */
  private static void refuseMisspeltProperties() {
    List<String> known = List.of(TIME, RUNS, SEED, REPLAY);
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith("zkstore.explore.") && !known.contains(name)) {
        throw Problems.of(
            "There is no property %s. %s", Texts.quote(name), Texts.didYouMean(name, known));
      }
    }
  }

  private static <T> Optional<T> read(
      SeriesHost host, String name, Function<String, T> parser, String form) {
    Optional<String> text = host.property(name);
    try {
      return text.map(parser);
    } catch (IllegalArgumentException e) {
      throw new ZkStoreException(
          "%s is %s. Write %s".formatted(name, Texts.quote(text.orElseThrow()), form), e);
    }
  }
}
