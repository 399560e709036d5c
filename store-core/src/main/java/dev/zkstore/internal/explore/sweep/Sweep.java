package dev.zkstore.internal.explore.sweep;

import dev.zkstore.explore.From;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.explore.RunList;
import dev.zkstore.internal.explore.Series;
import dev.zkstore.internal.explore.SeriesHost;
import dev.zkstore.internal.explore.plan.Shapes;
import dev.zkstore.internal.explore.sweep.SweptRun.Result;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A clean run, and then one run for each of its writes with each fault. */
public final class Sweep implements Series {
  static final String PICK = "zkstore.sweepRun";
  private static final int FIRST_FAULT_RUN = 2;
  private static final int MOST_REPEATS = 2;

  private final SweepOptions options;
  private final SeriesHost host;
  private final RunList saved;
  private final List<Glob> paths;
  private final Shapes shapes;
  private final Optional<Integer> picked;
  private final SweptRun clean = new SweptRun(this, null, 1);
  private final Set<Result> results = EnumSet.noneOf(Result.class);

  /**
   * The rule of each fault run so far. It is worked out late, as shapes can be learnt meanwhile.
   */
  private final List<Supplier<Fault>> rules = new ArrayList<>();

  /** The numbers of the runs that are still to come. A repeated run has its first number. */
  private final Queue<Integer> due = new ArrayDeque<>();

  private final List<Integer> offered = new ArrayList<>();
  private @Nullable Run last;
  private long untried;
  private boolean finished;

  /** Throws {@link ZkStoreException} if an option or property is wrong. */
  public Sweep(SweepOptions options, SeriesHost host) {
    this.options = options;
    this.host = host;
    if (options.faults().isEmpty() || options.maxRuns() < 1) {
      throw refusal("needs at least one of faults, and maxRuns of at least 1");
    }
    saved = new RunList(host, ".sweep");
    paths = globs(options.paths().isEmpty() ? List.of("/**") : options.paths());
    shapes = new Shapes(globs(options.randomNames()));
    picked = host.property(PICK).map(Sweep::faultRunNumber);
  }

  private List<Glob> globs(List<String> texts) {
    return texts.stream()
        .map(text -> Glob.ofPaths(text, problem -> refusal("has a bad glob. " + problem)))
        .toList();
  }

  private static int faultRunNumber(String text) {
    if (!text.matches("[1-9][0-9]{0,8}") || text.equals("1")) {
      throw Problems.of(
          "%s is %s. Write the number of a run with a fault: 2 or more", PICK, Texts.quote(text));
    }
    return Integer.parseInt(text);
  }

  @Override
  public @Nullable Run next() {
    last = finished ? null : following();
    return last;
  }

  private @Nullable Run following() {
    if (last == null) {
      return clean;
    } else if (clean.result() == Result.FAILED || clean.result() == Result.ABORTED) {
      finished = true;
      return new Skipped("no faults tried", "The clean run did not pass");
    } else if (last instanceof SweptRun run && run.fault().isPresent()) {
      results.add(run.result());
    } else if (last instanceof SweptRun) {
      plan();
    }
    return due.isEmpty() ? finish() : offer(due.remove());
  }

  private void plan() {
    if (clean.result() == Result.LEFT_OUT) {
      saved
          .read(Fault::parse, "Run the whole sweep once, or set " + PICK + " to the run's number")
          .forEach(rule -> rules.add(() -> rule));
    } else {
      planFrom(clean.writes());
    }
    if (rules.isEmpty()) {
      throw refusal("has nothing to sweep: its clean run sent no write that from and paths select");
    } else if (picked.orElse(0) > rules.size() + 1) {
      throw refusal(
          "has the runs 1 to %d, but %s is %d".formatted(rules.size() + 1, PICK, picked.get()));
    }
    for (int i = 0; i < rules.size(); i++) {
      due.add(FIRST_FAULT_RUN + i);
    }
    save();
  }

  private void planFrom(List<WriteRequest> writes) {
    for (int i = 0; i < writes.size(); i++) {
      int index = i;
      Optional<String> path = writes.get(i).pathAmong(paths);
      for (Fault fault : options.faults().stream().distinct().toList()) {
        if (path.isEmpty() || writes.get(i).taken()) {
          break;
        } else if (rules.size() < options.maxRuns()) {
          rules.add(() -> aimed(fault, writes, index, path.get()));
        } else {
          untried++;
        }
      }
    }
  }

  private Fault aimed(Fault fault, List<WriteRequest> writes, int index, String path) {
    var op = writes.get(index).operation();
    Glob shape = new Glob(shapes.of(path));
    long before = writes.subList(0, index).stream().filter(w -> w.isSelectedBy(op, shape)).count();
    return fault.op(op).path(shape.toString()).after((int) before).times(1);
  }

  private Fault rule(int number) {
    return rules.get(number - FIRST_FAULT_RUN).get();
  }

  private void save() {
    if (clean.result() == Result.PASSED) {
      List<String> lines = new ArrayList<>();
      offered.forEach(number -> lines.add(rule(number).toString()));
      due.forEach(number -> lines.add(rule(number).toString()));
      saved.write(lines);
    }
  }

  private Run offer(int number) {
    offered.add(number);
    Fault rule = rule(number);
    int first = number;
    if (clean.result() == Result.LEFT_OUT) {
      // The saved list has a repeated run twice.
      first = FIRST_FAULT_RUN + rules.stream().map(Supplier::get).toList().indexOf(rule);
    }
    return picked.orElse(number) == number
        ? new SweptRun(this, rule, first)
        : new Skipped(SweptRun.name(rule), PICK + " picks another run");
  }

  /**
   * Learns from a run whose fault never fired, and which was therefore a second clean run.
   *
   * @return why the run is aborted
   */
  String didNotRecur(SweptRun run) {
    String reason = "The write did not recur in %s, run %s".formatted(host.name(), run.name());
    int number = run.number();
    List<Shapes.Use> expected = WriteRequest.uses(clean.writes());
    List<Shapes.Use> sent = WriteRequest.uses(run.writes());
    shapes.learn(expected, sent);
    Fault rule = rule(number);
    boolean learnt = !rule.equals(run.fault().orElseThrow());
    boolean replaced =
        !expected.isEmpty()
            && shapes.onlyIn(sent, expected).stream()
                .anyMatch(use -> use.operation().equals(rule.ops().iterator().next().toString()));
    if (!learnt && !replaced) {
      reason += ", so nothing was tested";
      host.warn(reason);
      return reason;
    } else if (!learnt || Collections.frequency(offered, number) > MOST_REPEATS) {
      throw refusal(
          "cannot recognise the write of %s, whose path is new each time. Add a glob to randomNames"
              .formatted(run.name()));
    }
    due.add(number);
    save();
    return reason + ", since its name varies. The run is repeated as " + SweptRun.name(rule);
  }

  /** The run that tells of the limit, if that was reached. */
  private @Nullable Run finish() {
    finished = true;
    if (!results.contains(Result.PASSED) && !results.contains(Result.FAILED)) {
      throw refusal(
          results.contains(Result.ABORTED)
              ? "tried nothing: each run with a fault was aborted. If a write's path varies, add a glob to randomNames"
              : "tried nothing: its runs with faults were left out, as when a build tool repeats only a clean run that failed. Run the whole test method");
    } else if (untried == 0) {
      return null;
    }
    String limit =
        "limit reached: %d of %d faults tried".formatted(rules.size(), rules.size() + untried);
    String advice = host.name() + ": " + limit + ". Raise maxRuns, or narrow paths";
    host.warn(advice);
    return new Skipped(limit, advice);
  }

  From from() {
    return options.from();
  }

  SeriesHost host() {
    return host;
  }

  ZkStoreException refusal(String problem) {
    return new ZkStoreException("The sweep of " + host.name() + " " + problem);
  }

  private record Skipped(String name, String reason) implements Run {
    @Override
    public Optional<String> skipReason() {
      return Optional.of(reason);
    }
  }
}
