package dev.zkstore.internal.seed;

import static dev.zkstore.internal.seed.SeedTesting.file;
import static dev.zkstore.internal.seed.SeedTesting.load;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.internal.disk.FileMarks;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.seed.Seed;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Times YAML seeds of two sizes, and hits in the seed cache. The build leaves it out; {@code
 * -Dtest=SeedBenchmark} runs it, and {@code -Dnodes} sets the larger size.
 */
class SeedBenchmark {
  private static final int RUNS = 5;
  private static final int HITS = 2001;

  @TempDir Path folder;
  private int files;

  @Test
  void measure() throws Exception {
    int nodes = Integer.getInteger("nodes", 100_000);
    medianLoad(nodes / 10, 1000);
    for (int group : new int[] {1000, nodes}) {
      double large = medianLoad(nodes, group);
      double small = medianLoad(nodes / 10, group);
      System.out.printf(
          "YAML, up to %d children a node: %d nodes %.0f ms, %d nodes %.0f ms (%.1fx)%n",
          group, nodes / 10, small, nodes, large, large / small);
    }

    Snapshots.write(load(yaml(nodes, 1000)), folder.resolve("snapshot"));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      System.out.printf(
          "Cache hit: by path %.1f us, on the class path %.1f us%n",
          medianHit(Seed.of(folder.resolve("snapshot")), loader),
          medianHit(Seed.parse("classpath:snapshot"), loader));
    }
    double[] millis = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      FileMarks.checksum(Files.newInputStream(folder.resolve("snapshot")));
      millis[run] = (System.nanoTime() - start) / 1e6;
    }
    System.out.printf("Where there is no ctime, a hit adds %.1f ms%n", median(millis));
  }

  /** Each has a new name, so that the cache does not answer. */
  private Seed yaml(int nodes, int group) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < nodes; i++) {
      text.append("/g" + i / group + "/n" + i + ": " + "x".repeat(100) + "\n");
    }
    return file(folder, files++ + ".yaml", text.toString());
  }

  private double medianLoad(int nodes, int group) {
    double[] millis = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      Seed seed = yaml(nodes, group);
      long start = System.nanoTime();
      int size = load(seed).size();
      millis[run] = (System.nanoTime() - start) / 1e6;
      assertThat(size).isGreaterThan(nodes);
    }
    return median(millis);
  }

  private static double medianHit(Seed seed, ClassLoader loader) {
    Seeded first = Seeds.load(List.of(seed), loader);
    double[] micros = new double[HITS];
    for (int hit = 0; hit < HITS; hit++) {
      long start = System.nanoTime();
      Seeded again = Seeds.load(List.of(seed), loader);
      micros[hit] = (System.nanoTime() - start) / 1e3;
      assertThat(again).isSameAs(first);
    }
    return median(micros);
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
