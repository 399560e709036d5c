package dev.zkstore.it.bench;

import static dev.zkstore.it.bench.Wire.IN_FLIGHT;
import static dev.zkstore.it.bench.Wire.path;

import dev.zkstore.ZkStore;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** One bounded run under load, in a JVM of its own. It fails if an outcome is wrong. */
final class Load {
  enum Scenario {
    STARTS("1,000 starts on 8 threads", 1000),
    STORES("200 stores at once on a 100,000-node seed", 200),
    CONNECTIONS("2,000 connections", 2000),
    WATCHES("100,000 watches, set and fired", 100_000),
    CHILDREN("500,000 children of one node, made and listed", 500_000),
    EPHEMERALS("100,000 ephemeral nodes of one session, made and closed", 100_000),
    WRITES("10,000,000 writes in a 128 MB heap", 10_000_000, "-Xmx128m");

    final String label;
    final int size;
    final List<String> options;

    Scenario(String label, int size, String... options) {
      this.label = label;
      this.size = size;
      this.options = List.of(options);
    }
  }

  private final int size;
  private final double heapBefore = Trial.heapMegabytes();
  private double heapAtPeak;
  private long start = System.nanoTime();

  private Load(int size) {
    this.size = size;
  }

  /** The arguments are the scenario, its size, and a large seed. */
  public static void main(String[] args) throws Exception {
    Scenario scenario = Scenario.valueOf(args[0]);
    Load load = new Load(Integer.parseInt(args[1]));
    if (scenario == Scenario.STARTS) {
      load.starts();
    } else if (scenario == Scenario.STORES) {
      load.stores(Path.of(args[2]));
    } else {
      try (ZkStore store = ZkStore.builder().start()) {
        load.run(scenario, store);
      }
    }
    Fork.report(scenario.label + ": seconds", (System.nanoTime() - load.start) / 1e9);
    Fork.report(scenario.label + ": MB of heap", load.heapAtPeak - load.heapBefore);
  }

  private void run(Scenario scenario, ZkStore store) throws IOException {
    try (Wire wire = new Wire(store.port(), IN_FLIGHT)) {
      wire.create(path("/p"), Wire.PERSISTENT).call();
      switch (scenario) {
        case CONNECTIONS -> connections(store, wire);
        case WATCHES -> {
          createChildren(wire, Wire.PERSISTENT);
          wire.run(size, IN_FLIGHT, i -> wire.getData(path("/p/" + i), true));
          notePeak();
          wire.run(size, IN_FLIGHT, i -> wire.setData(path("/p/" + i)));
          expect("events", wire.events(), size);
        }
        case WRITES -> {
          wire.run(size, IN_FLIGHT, i -> wire.setData(path("/p")));
          notePeak();
          expect("logged txns", store.log().stream().count(), size + 2L);
        }
        default -> {
          createChildren(wire, scenario == Scenario.EPHEMERALS ? Wire.EPHEMERAL : Wire.PERSISTENT);
          wire.getChildren(path("/p")).call();
          notePeak();
        }
      }
    }
    boolean childrenStay = scenario == Scenario.CHILDREN || scenario == Scenario.WATCHES;
    expect("children", store.tree().get("/p").stat().numChildren(), childrenStay ? size : 0);
  }

  private void createChildren(Wire wire, int flags) throws IOException {
    wire.run(size, IN_FLIGHT, i -> wire.create(path("/p/" + i), flags));
  }

  private void connections(ZkStore store, Wire writer) throws IOException {
    List<Wire> watchers = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      watchers.add(new Wire(store.port(), 1));
      watchers.get(i).getData(path("/p"), true).call();
    }
    notePeak();
    writer.setData(path("/p")).call();
    for (Wire watcher : watchers) {
      watcher.close();
      expect("events", watcher.events(), 1);
    }
  }

  private void stores(Path seed) throws IOException {
    List<ZkStore> stores = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      stores.add(ZkStore.builder().seed(seed).start());
      try (Wire wire = new Wire(stores.get(i).port(), 1)) {
        wire.setData(SeedWriter.node(7)).call();
      }
    }
    notePeak();
    for (ZkStore store : stores) {
      expect("version", store.tree().get("/group-0/node-7").stat().version(), 1);
      store.close();
    }
  }

  private void starts() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    // The JDK opens a few descriptors for good on its first use of sockets and files.
    startAndClose(0);
    long descriptors = count("/proc/self/fd");
    List<Callable<Integer>> starts =
        IntStream.range(0, size).<Callable<Integer>>mapToObj(i -> () -> startAndClose(i)).toList();
    try {
      for (Future<Integer> done : threads.invokeAll(starts)) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }
    String temp = System.getProperty("java.io.tmpdir");
    expect(
        "store threads",
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("zkstore"))
            .count(),
        0);
    expect("new descriptors", Math.max(0, count("/proc/self/fd") - descriptors), 0);
    expect("temporary files", count(temp), 0);
    Path maps = Path.of("/proc/self/maps");
    expect(
        "mappings",
        Files.exists(maps)
            ? Files.readAllLines(maps).stream().filter(line -> line.contains(temp)).count()
            : 0,
        0);
    notePeak();
  }

  private static int startAndClose(int i) throws IOException {
    try (Socket halfway = new Socket();
        ZkStore store = ZkStore.builder().start()) {
      if (i % 2 == 0) {
        halfway.connect(new InetSocketAddress("127.0.0.1", store.port()));
        halfway.getOutputStream().write(new byte[] {0, 0, 0, 44, 0, 0});
      }
      try (Wire wire = new Wire(store.port(), 1)) {
        wire.create(path("/a"), Wire.PERSISTENT).call();
      }
      expect("logged txns", store.log().stream().count(), 3);
    }
    return i;
  }

  private static long count(String folder) {
    String[] entries = new File(folder).list();
    return entries == null ? 0 : entries.length;
  }

  private void notePeak() {
    long pause = System.nanoTime();
    heapAtPeak = Trial.heapMegabytes();
    start += System.nanoTime() - pause;
  }

  private static void expect(String what, long actual, long expected) {
    if (actual != expected) {
      throw new AssertionError(what + ": " + actual + ", not " + expected);
    }
  }
}
