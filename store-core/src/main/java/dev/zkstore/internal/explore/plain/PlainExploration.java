package dev.zkstore.internal.explore.plain;

import dev.zkstore.QuickClients;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.explore.Exploration;
import dev.zkstore.explore.Explorer;
import dev.zkstore.explore.Finding;
import dev.zkstore.internal.config.Switches;
import dev.zkstore.internal.explore.Inconclusive;
import dev.zkstore.internal.explore.SeriesHost;
import dev.zkstore.internal.explore.search.ExploreOptions;
import dev.zkstore.internal.explore.search.ExploreSeries;
import dev.zkstore.internal.explore.search.FindingError;
import dev.zkstore.internal.explore.search.Trial;
import dev.zkstore.internal.launch.EngineSwitch;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.quick.Quick;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The front end behind {@link Explorer}. */
public final class PlainExploration implements SeriesHost {
  private final StoreBuilder builder;
  private final String name;
  private final @Nullable Path folder;
  private final Consumer<String> lines;
  private final Switches switches = Switches.system();

  /** Findings' files go to {@code folder}, if there is one. */
  public PlainExploration(
      StoreBuilder store, String name, @Nullable Path folder, Consumer<String> lines) {
    this.name = name;
    this.folder = folder;
    this.lines = lines;
    builder = StoreBuilder.copyOf(store);
  }

  public static void log(String line) {
    System.getLogger(Explorer.class.getPackageName()).log(System.Logger.Level.INFO, line);
  }

  public Exploration run(
      ExploreOptions options, Explorer.Scenario scenario, Consumer<Finding> onFinding) {
    ExploreSeries series = new ExploreSeries(options, this);
    prepareBuilder();
    FindingFolders folders = new FindingFolders(folder, builder.config(), name);
    for (Trial trial = series.next(); trial != null; trial = series.next()) {
      try (ZkStore store = builder.start()) {
        trial.attach(store);
        test(trial, store, scenario);
        trial.conclude(null, folders.of(store));
      } catch (FindingError e) {
        onFinding.accept(e.finding());
      } finally {
        trial.ended(null);
      }
    }
    return series.result();
  }

  private void prepareBuilder() {
    if (builder.config().dataDir() != null) {
      throw new ZkStoreException(
          "The explorer needs a fresh store for each run, and so no dataDir. Give that folder as a seed");
    }
    builder.engine(
        EngineSwitch.choose(
            builder.config().engine(), EngineSwitch.read(switches), "of " + name, this::info));
    builder.quickClients(
        Quick.choose(
            builder.config().quickClients(),
            property(Quick.PROPERTY).orElse(null),
            QuickClients.ALL));
  }

  private static void test(Trial trial, ZkStore store, Explorer.Scenario scenario) {
    try {
      trial.test(() -> scenario.run(store, trial));
    } catch (Inconclusive judgedLater) {
      // The trial has the failure.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ZkStoreException("The exploration was interrupted", e);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw Problems.of("The exploration failed: %s", e);
    }
  }

  @Override
  public String name() {
    return Texts.printable(name);
  }

  @Override
  public Optional<String> property(String property) {
    return switches.get(property);
  }

  @Override
  public Optional<Path> file(String extension) {
    return Optional.empty();
  }

  @Override
  public boolean aborts(Throwable thrown) {
    return thrown instanceof UnsupportedFeatureException;
  }

  @Override
  public void info(String message) {
    lines.accept(message);
  }

  @Override
  public void warn(String message) {
    lines.accept(message);
  }
}
