package dev.zkstore.internal.tools.report;

import dev.zkstore.fault.Firing;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.trace.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What the page shows between txns: reads, watches, events, connections, faults, and changes that a
 * client did not hear of. They stand in the order in which the clients met them.
 */
final class TrafficTable {
  /**
   * One mark in a lane, and one row of the list.
   *
   * @param step the page's step that it follows
   * @param number that of its step in the trace, or 0
   * @param related the page's step that caused an event, or the trace's that ended a watch
   */
  private record Row(
      int step,
      long number,
      long time,
      long session,
      String kind,
      String type,
      String path,
      String detail,
      long related) {}

  private final Strings strings;
  private final NodeTable nodes;
  private final TxnTable txns;
  private final List<Row> rows = new ArrayList<>();
  private final Set<Long> answered = new HashSet<>();
  private final Set<Long> leaving = new HashSet<>();

  /** By the number of a request or a reconnect, the watches that it set. */
  private final Map<Long, List<Step>> watches = new HashMap<>();

  private long lastZxid;

  TrafficTable(Strings strings, NodeTable nodes, TxnTable txns) {
    this.strings = strings;
    this.nodes = nodes;
    this.txns = txns;
  }

  void addMisses(List<Unheard.Miss> misses) {
    for (Unheard.Miss miss : misses) {
      Step set = miss.lapse.set();
      rows.add(
          new Row(
              txns.stepAt(miss.txn.zxid()),
              0,
              miss.txn.time(),
              set.session(),
              "unheard",
              "unheard",
              set.path(),
              miss.story(),
              miss.lapse.end().number()));
    }
  }

  /** Adds faults that are older than the trace. */
  void addFirings(List<Firing> firings) {
    for (Firing firing : firings) {
      rows.add(
          new Row(
              txns.stepAt(firing.zxid()),
              0,
              firing.time(),
              firing.session(),
              "fault",
              firing.fault().toString(),
              "",
              firing.request(),
              0));
    }
  }

  void addSteps(List<Step> steps) {
    Map<Long, Long> reconnects = new HashMap<>();
    for (Step step : steps) {
      if (step.kind() == Step.Kind.REPLY) {
        answered.add(step.request());
      } else if (step.kind() == Step.Kind.RECONNECT) {
        reconnects.put(step.session(), step.number());
      } else if (step.kind() == Step.Kind.WATCH) {
        long cause =
            step.operation().isPresent()
                ? step.request()
                : reconnects.getOrDefault(step.session(), 0L);
        watches.computeIfAbsent(cause, unused -> new ArrayList<>()).add(step);
      }
    }
    for (Step step : steps) {
      lastZxid = Math.max(lastZxid, step.zxid());
      addStep(step);
    }
  }

  private void addStep(Step step) {
    switch (step.kind()) {
      case REQUEST -> {
        if (step.operation().filter(Operation.CLOSE_SESSION::equals).isPresent()) {
          leaving.add(step.session());
        } else if (!answered.contains(step.number())) {
          addRead(step, "no reply", List.of());
        }
      }
      case REPLY -> {
        String stale = step.zxid() < lastZxid ? "as of " + Texts.hex(step.zxid()) : "";
        String outcome = step.error().map(String::valueOf).orElse(stale);
        addRead(step, outcome, watches.getOrDefault(step.request(), List.of()));
      }
      case EVENT -> add(step, "event", step.event().orElseThrow().toString(), step.path(), "");
      case RECONNECT -> {
        int count = watches.getOrDefault(step.number(), List.of()).size();
        String again = count == 1 ? "1 watch" : count + " watches";
        add(step, "link", "reconnect", "", count == 0 ? "" : again + " set again");
      }
      case EXPIRED -> {
        leaving.add(step.session());
        add(step, "link", "told expired", "", "its session is over");
      }
      case CLOSE -> {
        if (!leaving.contains(step.session())) {
          add(step, "link", "disconnect", "", "by the " + step.detail());
        }
      }
      case FAULT -> {
        String request = step.operation().map(op -> op + " " + step.path()).orElse("");
        add(step, "fault", step.detail(), "", request.strip());
      }
      default -> {}
    }
  }

  /** A write is left to its txn. */
  private void addRead(Step step, String outcome, List<Step> set) {
    Operation operation = step.operation().orElse(Operation.CLOSE_SESSION);
    if (step.isWrite() || operation == Operation.CLOSE_SESSION) {
      return;
    }
    for (Step part : step.parts().isEmpty() ? List.of(step) : step.parts()) {
      String watch =
          set.stream()
              .filter(each -> each.path().equals(part.path()))
              .findFirst()
              .map(each -> "sets a " + watchName(each))
              .orElse(
                  part.watch().isPresent() && operation != Operation.REMOVE_WATCHES
                      ? "sets no watch"
                      : "");
      boolean ofWatch = watch.startsWith("sets a") || operation == Operation.REMOVE_WATCHES;
      add(
          step,
          ofWatch ? "watch" : "read",
          part.operation().orElse(operation).toString(),
          part.path(),
          outcome + (outcome.isEmpty() || watch.isEmpty() ? "" : ", ") + watch);
    }
  }

  private void add(Step step, String kind, String type, String path, String detail) {
    int cause = step.kind() == Step.Kind.EVENT ? txns.stepAt(step.zxid()) : 0;
    rows.add(
        new Row(
            txns.stepAt(lastZxid),
            step.number(),
            step.time(),
            step.session(),
            kind,
            type,
            path,
            detail,
            cause));
  }

  /** Such as {@code children watch}. */
  static String watchName(Step set) {
    return set.watch().orElseThrow().name().toLowerCase(Locale.ROOT) + " watch";
  }

  /** A row's fields in their order, with numbers for its session, its texts and its node. */
  List<?> rows() {
    return rows.stream().sorted(Comparator.comparingInt(Row::step)).map(this::numbers).toList();
  }

  private List<Number> numbers(Row row) {
    int node = node(row.path());
    String detail = node < 0 ? (row.path() + " " + row.detail()).strip() : row.detail();
    return List.of(
        row.step(),
        row.number(),
        row.time(),
        row.session() == 0 ? -1 : txns.session(row.session()),
        strings.of(row.kind()),
        strings.of(row.type()),
        node,
        strings.of(detail),
        row.related());
  }

  /** A watch's session, node and name, and the trace's steps that set and ended it. */
  List<Number> numbers(WatchLedger.Hold span) {
    return List.of(
        txns.session(span.set.session()),
        node(span.set.path()),
        strings.of(watchName(span.set)),
        span.set.number(),
        span.end == null ? 0 : span.end.number());
  }

  /** A client can ask for a path that no node could have. */
  private int node(String path) {
    return ZPaths.problem(path) == null ? nodes.number(path) : -1;
  }
}
