package dev.zkstore.internal.seed;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.restore.Restored;
import dev.zkstore.internal.seed.cache.Inputs;
import dev.zkstore.internal.seed.cache.SeedCache;
import dev.zkstore.internal.seed.spec.SeedSpec;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Restores ZooKeeper's own files as they are, once for all the seeds that name them. */
final class DataSeed {
  private static final int CACHED_TREES = 8;
  private static final SeedCache<State> CACHE = new SeedCache<>(CACHED_TREES);

  private final SeedSpec spec;
  private final Place place;
  private final Place.Open data;
  private final @Nullable Place logs;
  private final Point point;

  /** An ACL that is about to be replaced need not be known. */
  private final boolean anyAcl;

  DataSeed(SeedSpec spec, Place place, Place.Open data, @Nullable Place logs) {
    this.spec = spec;
    this.place = place;
    this.data = data;
    this.logs = logs;
    String at = spec.value("at");
    point = at == null ? Point.latest() : Point.parse(at);
    anyAcl = spec.value("acls") != null;
  }

  State restore(Inputs inputs) {
    SeedCache.Loaded<State> loaded =
        CACHE.get(place + "\n" + logs + "\n" + point + "\n" + anyAcl, this::load);
    inputs.addAll(loaded.inputs());
    return loaded.value();
  }

  private State load(Inputs inputs) {
    place.noteIn(inputs);
    if (logs != null) {
      logs.noteIn(inputs);
    }
    try (Place.Open logFiles = logs == null ? null : logs.open();
        Source source = open(logFiles == null ? data : logFiles)) {
      for (Path input : source.inputs()) {
        if (!data.isCopy(input) && (logFiles == null || !logFiles.isCopy(input))) {
          inputs.accept(input);
          noteUnusedFolders(input, inputs);
        }
      }
      Restored restored = source.restore(point, anyAcl);
      for (String warning : restored.warnings()) {
        Layer.warn(spec, data.renamed(warning, spec.location()));
      }
      return restored.state();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ZkStoreException e) {
      throw new ZkStoreException(data.renamed(String.valueOf(e.getMessage()), spec.location()), e);
    }
  }

  /** A {@code version-2} that is still empty adds nothing to the source until it gets a log. */
  private static void noteUnusedFolders(Path input, Inputs inputs) {
    if (Files.isDirectory(input)) {
      for (Path entry : DataFiles.list(input)) {
        Path folder =
            entry.endsWith(FileNames.VERSION_2) ? entry : entry.resolve(FileNames.VERSION_2);
        if (Files.isDirectory(folder)) {
          inputs.accept(folder);
        }
      }
    }
  }

  private Source open(Place.Open logFiles) throws IOException {
    Path given = data.onDisk();
    try {
      return Source.open(given, logFiles.onDisk());
    } catch (ZkStoreException e) {
      if (Source.looksLikeZooKeeperData(given)) {
        throw e;
      }
      String hint =
          Files.isDirectory(given)
              ? "To seed a folder of ordinary files, add under=/some/path"
              : "Nor does it begin like YAML, JSON or a script for zkCli";
      throw new ZkStoreException(e.getMessage() + ". " + hint, e);
    }
  }
}
