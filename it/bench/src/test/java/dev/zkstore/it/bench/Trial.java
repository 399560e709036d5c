package dev.zkstore.it.bench;

import static dev.zkstore.it.bench.Wire.path;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;

/** One fresh JVM's measurements of one server. */
final class Trial {
  private static final int NODES = 1000;
  private static final long WARM_UP_NANOS = 2_000_000_000L;
  private static final long MEASURE_NANOS = 1_000_000_000L;

  private final Server server;
  private final Path seed;
  private final Path scratch;
  private int starts;

  private Trial(Server server, Path seed, Path scratch) {
    this.server = server;
    this.seed = seed;
    this.scratch = scratch;
  }

  /** The arguments are a scratch folder, the server's class, the work, and a seed or "". */
  public static void main(String[] args) throws Exception {
    Server server = (Server) Class.forName(args[1]).getDeclaredConstructor().newInstance();
    Trial trial = new Trial(server, args[3].isEmpty() ? null : Path.of(args[3]), Path.of(args[0]));
    switch (args[2]) {
      case "empty" -> trial.tests("empty", 200);
      case "seeded" -> trial.tests("100,000-node seed", server instanceof RealServer ? 9 : 200);
      case "large" -> trial.large();
      default -> trial.requests();
    }
    System.exit(0);
  }

  private void tests(String what, int later) throws Exception {
    double first = test(false);
    double[] times = new double[later];
    for (int i = 0; i < later; i++) {
      times[i] = test(false);
    }
    Arrays.sort(times);
    Fork.report("first test in a JVM, " + what + " (ms)", first);
    Fork.report("each later test, " + what + " (ms)", times[later / 2]);
  }

  private void large() throws Exception {
    Fork.report("first test, 1,000,000 nodes and 500,000 logged writes (ms)", test(true));
  }

  /** Start, open a session, read a seeded node, write a node, close, stop. In milliseconds. */
  private double test(boolean reportHeap) throws Exception {
    server.prepare(seed, scratch.resolve(Integer.toString(starts++)));
    long start = System.nanoTime();
    try (Wire wire = new Wire(server.start(), 4)) {
      if (seed != null) {
        wire.getData(path("/group-7/node-7"), false).call();
      }
      wire.create(path("/written"), Wire.PERSISTENT).call();
    }
    if (reportHeap) {
      long pause = System.nanoTime();
      Fork.report("heap held after that (MB)", heapMegabytes());
      start += System.nanoTime() - pause;
    }
    server.stop();
    return (System.nanoTime() - start) / 1e6;
  }

  static double heapMegabytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
  }

  private void requests() throws Exception {
    server.prepare(null, scratch);
    byte[][] paths = new byte[NODES][];
    Arrays.setAll(paths, i -> path("/bench/node-" + i));
    try (Wire wire = new Wire(server.start(), Wire.IN_FLIGHT)) {
      wire.create(path("/bench"), Wire.PERSISTENT).call();
      wire.run(NODES, Wire.IN_FLIGHT, i -> wire.create(paths[i], Wire.PERSISTENT));
      Wire.Requests writes = i -> wire.setData(paths[i % NODES]);
      Wire.Requests reads = i -> wire.getData(paths[i % NODES], false);
      double pipelinedWrites = microsEach(wire, Wire.IN_FLIGHT, writes);
      double pipelinedReads = microsEach(wire, Wire.IN_FLIGHT, reads);
      Fork.report("one write at a time (µs)", microsEach(wire, 1, writes));
      Fork.report("writes, 500 in flight (µs)", pipelinedWrites);
      Fork.report("reads, 500 in flight (µs)", pipelinedReads);
    }
    server.stop();
  }

  private static double microsEach(Wire wire, int inFlight, Wire.Requests requests)
      throws IOException {
    runFor(WARM_UP_NANOS, wire, inFlight, requests);
    return runFor(MEASURE_NANOS, wire, inFlight, requests);
  }

  private static double runFor(long nanos, Wire wire, int inFlight, Wire.Requests requests)
      throws IOException {
    int round = 50 * inFlight;
    long count = 0;
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos) {
      wire.run(round, inFlight, requests);
      count += round;
    }
    return (System.nanoTime() - start) / 1e3 / count;
  }
}
