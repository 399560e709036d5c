package dev.zkstore.internal.seed;

import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.seed.cache.Inputs;
import dev.zkstore.internal.seed.cache.SeedCache;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.seed.Seed;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lays seeds over each other, once per JVM for as long as their files are unchanged. */
public final class Seeds {
  private static final int CACHED_RESULTS = 32;
  private static final SeedCache<Seeded> CACHE = new SeedCache<>(CACHED_RESULTS);

  private Seeds() {}

  /**
   * The starting state, fit for a test.
   *
   * @param loader where {@code classpath:} seeds are looked for
   * @throws dev.zkstore.model.ZkStoreException naming the seed at fault
   */
  public static Seeded load(List<Seed> seeds, ClassLoader loader) {
    if (seeds.isEmpty()) {
      return Seeded.EMPTY;
    }
    return cached(seeds.stream().map(seed -> new Layer(seed, loader)).toList()).value();
  }

  private static SeedCache.Loaded<Seeded> cached(List<Layer> layers) {
    return CACHE.get(layers.stream().map(Layer::key).toList(), inputs -> layAll(layers, inputs));
  }

  private static Seeded layAll(List<Layer> layers, Inputs inputs) {
    // Tests often share their files and differ in the nodes that their code adds.
    int files = layers.size();
    while (files > 0 && layers.get(files - 1).isInline()) {
      files--;
    }
    int done = files < layers.size() ? files : 0;
    State state = State.EMPTY;
    Set<Long> keptSessions = new HashSet<>();
    if (done > 0) {
      SeedCache.Loaded<Seeded> shared = cached(layers.subList(0, done));
      inputs.addAll(shared.inputs());
      state = shared.value().start().state();
      keptSessions.addAll(shared.value().keptSessions());
    }
    for (Layer layer : layers.subList(done, layers.size())) {
      layer.localPaths().forEach(inputs);
      state = layer.layOver(state, keptSessions, inputs);
    }
    Edit edit = state.edit();
    edit.emptyConfig();
    if (!layers.get(layers.size() - 1).wasTakenWhole()) {
      edit.recountQuotas();
    }
    State fit = edit.state();
    // A log that begins at zxid 1 must mean an empty start.
    fit = fit.zxid() == 0 && !fit.equals(State.EMPTY) ? fit.withZxid(1) : fit;
    return new Seeded(new StartingPoint(fit), Set.copyOf(keptSessions), inputs.files());
  }
}
