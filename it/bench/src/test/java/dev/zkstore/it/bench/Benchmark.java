package dev.zkstore.it.bench;

import dev.zkstore.it.bench.CuratorSuite.Work;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;

/** Runs the parts of the benchmark that it is asked for, and prints a table for each. */
final class Benchmark {
  private enum Part {
    CURATOR(5),
    RECONNECTS(3),
    SWEEP(3),
    FIRST(15),
    STARTS(15),
    SEEDED(5),
    RESTORE(5),
    REQUESTS(3),
    VARIANTS(9),
    SYNCED(3),
    LOAD(3),
    HEAP(1),
    LIMITS(3),
    RUNS(1),
    BUGS(1),
    FIXED(1),
    STRATEGIES(1),
    RECIPES(1);

    /** A first start is one sample for each JVM, and the variants differ by less than the noise. */
    final int runs;

    Part(int runs) {
      this.runs = runs;
    }
  }

  private static final String NETTY_CLIENT =
      "-Dzookeeper.clientCnxnSocket=org.apache.zookeeper.ClientCnxnSocketNetty";
  private static final String OFF = "-Dzkstore.quickClients=off";

  private static final Subject TESTING_SERVER = Subject.PEERS.get(0).with(OFF);
  private static final Subject DEFAULT_PEER = TESTING_SERVER.named("TestingServer").asleep();
  private static final Subject NETTY_PEER =
      TESTING_SERVER.with(NETTY_CLIENT).named("TestingServer, Netty client");
  private static final Subject OURS_OFF = Subject.OURS.with(OFF).named("zkstore under off");

  /** What JUnit, Curator and their JVM take by themselves, which no server can go below. */
  private static final Subject FLOOR = Subject.ours("one store for all", "shared");

  private final Path directory;
  private final Fork fork;
  private final int runs;

  private Benchmark(Path directory, int runs) {
    this.directory = directory;
    this.runs = runs;
    this.fork = new Fork(directory.resolve("scratch"));
  }

  /**
   * The arguments are a working folder, and "all" or parts with commas between them. {@code
   * restore:1} makes one run, and {@code restore:0} only writes the seeds. The property {@code
   * bench.only} keeps the raw-socket peers, the bugs and the recipes to those whose names contain
   * it.
   */
  public static void main(String[] args) throws Exception {
    List<String> asked =
        args[1].equals("all") || args[1].equals("true")
            ? List.of(Part.values()).stream()
                .filter(p -> p != Part.HEAP && p != Part.RECIPES && p != Part.STRATEGIES)
                .map(Part::name)
                .toList()
            : List.of(args[1].split(","));
    List<Part> parts = asked.stream().map(Benchmark::part).toList();
    System.out.println(
        "Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores");
    for (int i = 0; i < parts.size(); i++) {
      String[] words = asked.get(i).toLowerCase(Locale.ROOT).split(":");
      int runs = words.length > 1 ? Integer.parseInt(words[1]) : parts.get(i).runs;
      System.out.println("\n" + words[0] + ", median of " + runs);
      long start = System.nanoTime();
      new Benchmark(Path.of(args[0]).toAbsolutePath(), runs).run(parts.get(i));
      System.out.printf("%n(took %.0f s)%n", (System.nanoTime() - start) / 1e9);
    }
  }

  private static Part part(String text) {
    try {
      return Part.valueOf(text.split(":")[0].toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      String known = List.of(Part.values()).toString().toLowerCase(Locale.ROOT);
      throw new IllegalArgumentException("-Dbench takes all, or some of " + known, e);
    }
  }

  private void run(Part part) throws Exception {
    List<Subject> all = new ArrayList<>(List.of(Subject.OURS));
    String peers = System.getProperty("bench.only", "");
    Subject.PEERS.stream().filter(peer -> peer.name().contains(peers)).forEach(all::add);
    Hunts hunts = new Hunts(fork, directory.resolve("jars"));
    switch (part) {
      case CURATOR -> {
        seed(10_000, 0);
        suites(List.of(Subject.OURS, DEFAULT_PEER, NETTY_PEER, FLOOR), Work.SEEDED, Work.EMPTY);
      }
      case RECONNECTS -> suites(List.of(Subject.OURS, DEFAULT_PEER), Work.RECONNECTS);
      case SWEEP -> suites(List.of(Subject.OURS, OURS_OFF.asleep()), Work.SWEEP);
      case FIRST ->
          suites(
              List.of(
                  Subject.OURS,
                  OURS_OFF,
                  Subject.OURS.with(NETTY_CLIENT).named("Netty client"),
                  OURS_OFF.with(NETTY_CLIENT).named("Netty client under off")),
              Work.FIRST);
      case STARTS -> trials(all, "empty", "");
      case SEEDED -> trials(all, "seeded", seed(100_000, 0));
      case RESTORE -> trials(all, "large", seed(1_000_000, 500_000));
      case REQUESTS -> {
        if (peers.isEmpty()) {
          all.add(Subject.BARE);
        }
        trials(all, "requests", "");
      }
      case VARIANTS ->
          trials(
              List.of(
                  Subject.OURS,
                  Subject.ours("with faults(), no rule set", "faults"),
                  Subject.ours("with a dataDir, not synced", "kept")),
              "requests",
              "");
      case SYNCED ->
          trials(
              List.of(
                  Subject.ours("zkstore", "synced"),
                  synced(Subject.PEERS.get(2)),
                  synced(Subject.PEERS.get(3))),
              "requests",
              "");
      case RUNS -> alone(hunts::speed);
      case BUGS -> hunts.bugs(false);
      case FIXED -> hunts.bugs(true);
      case STRATEGIES -> hunts.strategies();
      case RECIPES -> hunts.recipes();
      case LOAD -> load();
      case HEAP -> alone(() -> load(Load.Scenario.WRITES, Load.Scenario.WRITES.size));
      case LIMITS -> alone(() -> fork.run(Fork.jarsOf(Subject.OURS), Excess.OPTIONS, Excess.class));
    }
  }

  private static Subject synced(Subject peer) {
    return peer.with("-Dzookeeper.forceSync=yes").with("-Dzookeeper.preAllocSize=65536");
  }

  private void trials(List<Subject> subjects, String work, String seed) throws Exception {
    Results results = new Results(subjects);
    takeTurns(subjects, results, Trial.class, work, seed);
    results.print();
  }

  private void suites(List<Subject> subjects, Work... works) throws Exception {
    Results results = new Results(subjects);
    for (Work work : works) {
      takeTurns(subjects, results, CuratorSuite.class, work.name(), "");
    }
    results.printEachRatio();
  }

  /** Subjects take turns, so that a slow minute of the machine hits them alike. */
  private void takeTurns(
      List<Subject> subjects, Results results, Class<?> main, String work, String seed)
      throws Exception {
    for (int run = 0; run < runs; run++) {
      for (Subject subject : subjects) {
        if (!subject.mostlySleeps() || run == runs / 2) {
          results.add(
              subject,
              fork.run(
                  main == Trial.class ? Fork.jarsOf(subject) : jar -> true,
                  subject.properties(),
                  main,
                  fork.scratch().resolve("data").toString(),
                  subject.server().getName(),
                  work,
                  seed));
        }
      }
    }
  }

  private void alone(Callable<Map<String, Double>> run) throws Exception {
    Results results = new Results(List.of(Subject.OURS));
    for (int i = 0; i < runs; i++) {
      results.add(Subject.OURS, run.call());
    }
    results.print();
  }

  private void load() throws Exception {
    Subject tenth = Subject.ours("A tenth of it", "");
    Subject full = Subject.ours("In full", "");
    Results results = new Results(List.of(tenth, full));
    for (Load.Scenario scenario : Load.Scenario.values()) {
      for (int run = 0; run < runs; run++) {
        results.add(tenth, load(scenario, scenario.size / 10));
        results.add(full, load(scenario, scenario.size));
      }
    }
    results.print();
  }

  private Map<String, Double> load(Load.Scenario scenario, int size) throws Exception {
    return fork.run(
        Fork.jarsOf(Subject.OURS),
        scenario.options,
        Load.class,
        scenario.name(),
        String.valueOf(size),
        scenario == Load.Scenario.STORES ? seed(100_000, 0) : "");
  }

  private String seed(int nodes, int writes) throws Exception {
    Path seed = directory.resolve("seed-" + nodes);
    if (!Files.exists(seed)) {
      // Not a temporary folder, which would be private, and so would all that is made from it.
      Path partial = directory.resolve("partial");
      FileUtils.deleteDirectory(partial.toFile());
      Files.createDirectories(partial);
      Subject writer = Subject.PEERS.get(2);
      fork.run(
          Fork.jarsOf(writer),
          writer.properties(),
          SeedWriter.class,
          partial.toString(),
          "" + nodes,
          "" + writes);
      Files.move(partial, seed);
    }
    return seed.toString();
  }
}
