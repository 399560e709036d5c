package dev.zkstore.internal.launch;

import dev.zkstore.internal.disk.DirectoryLock;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Readies the directory that a store will write to, without ever touching a seed. */
public final class OutputDirectory {
  private OutputDirectory() {}

  /** Returns a disk whose files are as private as the seeds. */
  static Disk prepare(Path directory, boolean emptied, Seeded seeded) {
    try {
      boolean hasFilesToLose = emptied && Files.exists(directory);
      List<Path> realSeeds = refuseOverlap(seeded.files(), directory, hasFilesToLose);
      if (hasFilesToLose) {
        if (!Files.isDirectory(directory)) {
          throw new NotDirectoryException(directory.toString());
        }
        DirectoryLock.requireFree(directory);
        Disk.real().deleteAll(directory);
      }
      return Disk.real().with(Privacy.ofReal(realSeeds, directory));
    } catch (IOException e) {
      throw Problems.of("Cannot prepare the store's directory %s: %s", directory, e);
    }
  }

  /**
   * Refuses to empty a directory that holds a seed, or a file that one refers to, or lies in one.
   */
  public static void refuseOverlap(StoreConfig config, Path directory) {
    refuseOverlap(config.loadSeeds().files(), directory, Files.exists(directory));
  }

  /** Returns the seeds' real paths, which it has had to find. */
  private static List<Path> refuseOverlap(
      List<Path> seeds, Path directory, boolean hasFilesToLose) {
    Path real = seeds.isEmpty() ? directory : Privacy.real(directory);
    List<Path> targets = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path seed : seeds) {
      Path target = Privacy.real(seed);
      targets.add(target);
      if (hasFilesToLose && (target.startsWith(real) || leadsThrough(seed, real, seen))) {
        throw Problems.of(
            "The seed %s lies inside %s, which this store empties as it starts. Copy the seed elsewhere",
            seed, directory);
      } else if (real.startsWith(target)) {
        throw Problems.of(
            "The store's directory %s lies inside the seed %s, and a seed is never written to. Move one of them; to go on with those files, give them as the dataDir alone",
            directory, seed);
      }
    }
    return targets;
  }

  /** A link inside the directory goes with it, wherever it leads. Each step is resolved once. */
  private static boolean leadsThrough(Path seed, Path directory, Set<Path> seen) {
    Path step = seed.toAbsolutePath().normalize();
    for (; step != null && seen.add(step); step = step.getParent()) {
      if (Privacy.real(step).startsWith(directory)) {
        return true;
      }
    }
    return false;
  }
}
