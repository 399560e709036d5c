package dev.zkstore.internal.annotations;

import dev.zkstore.explore.ExploreRun;
import dev.zkstore.explore.From;
import dev.zkstore.fault.Action;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.explore.Series;
import dev.zkstore.internal.explore.SeriesHost;
import dev.zkstore.internal.explore.search.ExploreOptions;
import dev.zkstore.internal.explore.search.ExploreSeries;
import dev.zkstore.internal.explore.sweep.Sweep;
import dev.zkstore.internal.explore.sweep.SweepOptions;
import dev.zkstore.internal.explore.sweep.SweptRun;
import dev.zkstore.internal.harness.Declaration;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.junit.SweepRun;
import dev.zkstore.junit.ZkExplore;
import dev.zkstore.junit.ZkFaultSweep;
import dev.zkstore.model.ZkStoreException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What {@link ZkFaultSweep} or {@link ZkExplore} says, in the core's terms.
 *
 * @param label the annotation's name in messages
 * @param key the name under which its warnings are published
 * @param store the name of the store, or the empty string
 */
public record SeriesAnnotation(
    String label, String key, String store, Function<SeriesHost, Series> series) {
  /** The one that is not null, if any. */
  public static Optional<SeriesAnnotation> of(
      @Nullable ZkFaultSweep sweep, @Nullable ZkExplore explore, Method test) {
    if (sweep != null && explore != null) {
      throw Problems.of(
          "The %s has both @ZkFaultSweep and @ZkExplore. Remove one", Declaration.describe(test));
    }
    return sweep != null
        ? Optional.of(of(sweep))
        : Optional.ofNullable(explore).map(SeriesAnnotation::of);
  }

  private static SeriesAnnotation of(ZkFaultSweep sweep) {
    SweepOptions options =
        new SweepOptions(
            Arrays.stream(sweep.faults()).map(SeriesAnnotation::fault).toList(),
            From.valueOf(sweep.from().name()),
            List.of(sweep.paths()),
            List.of(sweep.randomNames()),
            sweep.maxRuns());
    return new SeriesAnnotation(
        "@ZkFaultSweep", "zkstore.sweep", sweep.store(), host -> new Sweep(options, host));
  }

  private static Fault fault(ZkFaultSweep.Kind kind) {
    return switch (kind) {
      case LOSE_REPLY -> Fault.loseReply();
      case LOSE_REQUEST -> Fault.loseRequest();
      case EXPIRE_SESSION -> Fault.of(Action.Event.EXPIRE_SESSION);
      case LOSE_REPLY_THEN_EXPIRE -> Fault.loseReply().then(Action.Event.EXPIRE_SESSION);
    };
  }

  private static SeriesAnnotation of(ZkExplore explore) {
    return new SeriesAnnotation(
        "@ZkExplore",
        "zkstore.explore",
        explore.store(),
        host -> new ExploreSeries(options(explore, host), host));
  }

  private static ExploreOptions options(ZkExplore explore, SeriesHost host) {
    ExploreOptions options = new ExploreOptions();
    options.kinds = List.of(explore.steps());
    options.from = explore.from();
    options.paths = List.of(explore.paths());
    options.randomNames = List.of(explore.randomNames());
    options.tolerated = List.of(explore.tolerate());
    options.maxSteps = explore.maxSteps();
    options.seed = explore.seed();
    options.runs = explore.runs() == 0 ? null : explore.runs();
    options.time = duration("time", explore.time(), host);
    options.timeout = duration("timeout", explore.timeout(), host);
    options.replays = List.of(explore.replay());
    return options;
  }

  private static @Nullable Duration duration(String attribute, String text, SeriesHost host) {
    try {
      return text.isBlank() ? null : Durations.parse(text.strip());
    } catch (IllegalArgumentException e) {
      throw new ZkStoreException(
          "The %s of @ZkExplore on %s: %s".formatted(attribute, host.name(), e.getMessage()), e);
    }
  }

  /** The run as a parameter of this type, if it can be one. */
  public static Optional<Object> parameter(Run run, Class<?> type) {
    if (type == SweepRun.class && run instanceof SweptRun swept) {
      return Optional.of(new View(swept));
    }
    return type == ExploreRun.class && type.isInstance(run) ? Optional.of(run) : Optional.empty();
  }

  /** The same for a framework without parameters, whose tests ask for it. */
  public static <T> T handle(@Nullable Run run, Class<T> type) {
    return Optional.ofNullable(run)
        .flatMap(running -> parameter(running, type))
        .map(type::cast)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "There is a %s only in a test with %s"
                        .formatted(
                            type.getSimpleName(),
                            type == SweepRun.class ? "@ZkFaultSweep" : "@ZkExplore")));
  }

  private record View(SweptRun run) implements SweepRun {
    @Override
    public Optional<Fault> fault() {
      return run.fault();
    }

    @Override
    public void begin() {
      run.begin();
    }

    @Override
    public void end() {
      run.end();
    }
  }
}
