package dev.zkstore.it.bench;

import static dev.zkstore.it.bench.Wire.path;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Has real ZooKeeper write a seed: a snapshot of nodes in groups of 1,000, then logged writes. */
final class SeedWriter {
  private static final int GROUP = 1000;

  private SeedWriter() {}

  /** The arguments are the directory, the number of nodes and the number of logged writes. */
  public static void main(String[] args) throws Exception {
    Path directory = Path.of(args[0]);
    int nodes = Integer.parseInt(args[1]);
    int writes = Integer.parseInt(args[2]);
    System.setProperty("zookeeper.snapCount", String.valueOf(Integer.MAX_VALUE));
    RealServer.HandWired real = new RealServer.HandWired();
    real.prepare(null, directory);
    try (Wire wire = new Wire(real.start(), Wire.IN_FLIGHT)) {
      wire.run(
          nodes / GROUP, Wire.IN_FLIGHT, i -> wire.create(path("/group-" + i), Wire.PERSISTENT));
      wire.run(nodes, Wire.IN_FLIGHT, i -> wire.create(node(i), Wire.PERSISTENT));
    }
    File[] beforeTheSnapshot = directory.resolve("version-2").toFile().listFiles();
    real.server.takeSnapshot();
    real.server.getZKDatabase().rollLog();
    if (writes > 0) {
      Random random = new Random(1);
      try (Wire wire = new Wire(real.server.getClientPort(), Wire.IN_FLIGHT)) {
        wire.run(writes, Wire.IN_FLIGHT, i -> wire.setData(node(random.nextInt(nodes))));
      }
    }
    real.stop();
    for (File file : beforeTheSnapshot) {
      Files.delete(file.toPath());
    }
    System.exit(0);
  }

  static byte[] node(int i) {
    return path("/group-" + i / GROUP + "/node-" + i % GROUP);
  }
}
