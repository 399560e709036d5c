package dev.zkstore.it.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the parts of the benchmark that it is asked for, and prints a table for each. */
final class Benchmark {
  private static final List<String> PARTS =
      List.of("starts", "requests", "variants", "synced", "curator", "load", "limits");

  private final Path directory;
  private final Fork fork;
  private final String part;
  private final int runs;

  private Benchmark(Path directory, String part) {
    this.directory = directory;
    this.part = part;
    // A first start is one sample for each JVM, and the variants differ by less than the noise.
    this.runs = Map.of("starts", 5, "variants", 9).getOrDefault(part, 3);
    this.fork = new Fork(directory.resolve("scratch"));
  }

  /** The arguments are a working folder, and "all" or parts with commas between them. */
  public static void main(String[] args) throws Exception {
    List<String> parts =
        args[1].equals("all") || args[1].equals("true") ? PARTS : List.of(args[1].split(","));
    if (!PARTS.containsAll(parts)) {
      throw new IllegalArgumentException("-Dbench takes all, or some of " + PARTS);
    }
    System.out.println(
        "Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores");
    for (String part : parts) {
      new Benchmark(Path.of(args[0]), part).run();
    }
  }

  private void run() throws Exception {
    System.out.println("\n" + part + ", median of " + runs);
    List<Subject> all = new ArrayList<>(List.of(Subject.OURS));
    all.addAll(Subject.PEERS);
    switch (part) {
      case "starts" -> compare(all, Trial.class, List.of("empty", "seeded", "large"));
      case "requests" -> {
        all.add(Subject.BARE);
        compare(all, Trial.class, List.of("requests"));
      }
      case "variants" ->
          compare(
              List.of(
                  Subject.OURS,
                  Subject.ours("with faults(), no rule set", "faults"),
                  Subject.ours("with a dataDir, not synced", "kept")),
              Trial.class,
              List.of("requests"));
      case "synced" ->
          compare(
              List.of(
                  Subject.ours("zkstore", "synced"),
                  synced(Subject.PEERS.get(2)),
                  synced(Subject.PEERS.get(3))),
              Trial.class,
              List.of("requests"));
      case "curator" -> {
        seed(10_000, 0);
        compare(List.of(Subject.OURS, Subject.PEERS.get(0)), CuratorSuite.class, List.of("suite"));
      }
      case "load" -> load();
      default -> limits();
    }
  }

  private static Subject synced(Subject peer) {
    return peer.with("-Dzookeeper.forceSync=yes").with("-Dzookeeper.preAllocSize=65536");
  }

  /** Subjects take turns, so that a slow minute of the machine hits them alike. */
  private void compare(List<Subject> subjects, Class<?> main, List<String> works) throws Exception {
    Results results = new Results(subjects);
    for (String work : works) {
      String seed =
          work.equals("seeded")
              ? seed(100_000, 0)
              : work.equals("large") ? seed(1_000_000, 500_000) : "";
      for (int run = 0; run < runs; run++) {
        for (Subject subject : subjects) {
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
    results.print();
  }

  private void limits() throws Exception {
    Results results = new Results(List.of(Subject.OURS));
    for (int run = 0; run < runs; run++) {
      results.add(Subject.OURS, fork.run(Fork.jarsOf(Subject.OURS), Excess.OPTIONS, Excess.class));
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
        seed(100_000, 0));
  }

  private String seed(int nodes, int writes) throws Exception {
    Path seed = directory.resolve("seed-" + nodes);
    if (!Files.exists(seed)) {
      Path partial = Files.createTempDirectory(Files.createDirectories(directory), "partial");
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
