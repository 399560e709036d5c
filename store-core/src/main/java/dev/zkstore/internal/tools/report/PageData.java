package dev.zkstore.internal.tools.report;

import dev.zkstore.Artifacts;
import dev.zkstore.History;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.fault.Firing;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.inspect.Json;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.trace.Step;
import dev.zkstore.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replays a history into the JSON that the page shows. A report is most wanted when something has
 * gone wrong, so whatever cannot be read becomes a note on the page, and the rest is shown.
 */
final class PageData {
  private static final int MOST_FAULTS = 10_000;
  private static final int FAILURE_CHARS = 20_000;

  private final History history;
  private final Limits limits;
  private final List<String> notes = new ArrayList<>();
  private final Hashes hashes = new Hashes();
  private Iterable<Txn> log = List.of();

  /** Files that were purged keep txns from before their oldest tree. */
  private long knownAfter;

  private long txnCount;
  private long operationCount;

  private PageData(History history, Limits limits) {
    this.history = history;
    this.limits = limits;
  }

  /** The JSON, and its notes of what it leaves out. */
  record Page(String json, List<String> notes) {}

  static Page of(History history, String title, @Nullable String failure, Limits limits) {
    PageData data = new PageData(history, limits);
    Json json = data.replay().put("title", Texts.printable(data.hashes.hide(title)));
    json.put("failure", failure == null ? null : printableLines(data.hashes.hide(failure)));
    return new Page(json.toString(), List.copyOf(data.notes));
  }

  private static String printableLines(String text) {
    String head =
        text.length() <= FAILURE_CHARS
            ? text
            : Texts.cut(text, FAILURE_CHARS) + "\n... (the rest of the message is left out)";
    return head.strip().lines().map(Texts::printable).collect(Collectors.joining("\n"));
  }

  private Json replay() {
    // The tree before the log, so that a store that is still running cannot be ahead of its log.
    State last = tree(history::tree, "The last tree is unknown");
    State start = tree(history::startingTree, "No txn's tree is shown");
    State seed = start == null ? State.EMPTY : start;
    knownAfter = start == null ? Long.MAX_VALUE : start.zxid();
    measureLog();
    // And the log before the trace, so that no change seems unheard for want of the later steps.
    List<Step> trace = trace();
    WatchLedger watches = new WatchLedger(trace);
    Unheard unheard = new Unheard(watches);
    if (last != null && history instanceof Artifacts files) {
      notes.addAll(files.warnings());
    }

    Iterator<Txn> txns = txnCount == 0 ? Collections.emptyIterator() : log.iterator();
    Edit edit = seed.edit();
    long skipped = 0;
    for (; operationCount > limits.operations() && skipped < txnCount - 1; skipped++) {
      Txn txn = txns.next();
      apply(txn, edit);
      operationCount -= weight(txn);
    }
    State state = edit.state();
    long unlogged = last == null || txnCount > 0 ? 0 : Math.min(last.size(), limits.nodes());
    long values = operationCount + Math.min(state.size(), limits.nodes()) + unlogged;
    Strings strings = new Strings(limits.bytesForEach(values), hashes);
    NodeTable nodes = new NodeTable(seed, state, strings, limits.nodes());
    TxnTable steps = new TxnTable(strings, nodes, trace);
    state.index().sessions().keySet().forEach(steps::session);
    if (skipped > 0) {
      steps.addLeap(state.zxid(), Texts.count(skipped, "earlier txn"));
      notes.add(
          "The list leaves out the first "
              + Texts.count(skipped, "txn")
              + ", shown as one step. zkstore log prints them all.");
    }
    for (long i = skipped; i < txnCount; i++) {
      Txn txn = txns.next();
      apply(txn, edit);
      State before = state;
      state = edit.state();
      nodes.step(steps.add(txn), before, state);
      unheard.see(txn);
    }
    if (last != null && (last.zxid() >= state.zxid() || txnCount == 0) && !last.equals(state)) {
      nodes.leap(steps.addLeap(last.zxid(), "changes that no readable log holds"), state, last);
    }
    TrafficTable traffic = new TrafficTable(strings, nodes, steps);
    traffic.addMisses(unheard.misses());
    traffic.addFirings(firingsBefore(trace));
    traffic.addSteps(trace);
    // Each table adds to those after it.
    Json json =
        new Json()
            .put("seedZxid", Texts.hex(seed.zxid()))
            .put("txnCount", txnCount)
            .put("nodeCount", (last == null ? state : last).size())
            .put("traffic", traffic.rows())
            .put("watches", watches.spans().stream().map(traffic::numbers).toList())
            .put("sessions", steps.sessions())
            .raw("steps", steps.stepsJson())
            .raw("nodes", nodes.toJson())
            .put("strings", strings.texts());
    nodes.addNotes(notes);
    strings.addNotes(notes);
    notes.replaceAll(hashes::hide);
    return json.put("notes", notes);
  }

  private void apply(Txn txn, Edit edit) {
    if (txn.zxid() > knownAfter) {
      edit.apply(txn);
    }
  }

  /** Counts what can be read, since a log is too long to hold and the page wants its end. */
  private void measureLog() {
    try {
      log = history.log();
      for (Txn txn : log) {
        if (txnCount++ == 0 && txn.zxid() <= knownAfter && knownAfter != Long.MAX_VALUE) {
          notes.add(
              "The oldest tree that the files give is at zxid "
                  + Texts.hex(knownAfter)
                  + ". It stands for the seed, and is shown for all txns up to there.");
        }
        operationCount += weight(txn);
      }
    } catch (ZkStoreException e) {
      note(txnCount == 0 ? "No txn is listed" : "The list of txns stops early", e);
    }
  }

  private static int weight(Txn txn) {
    return Math.max(1, txn.ops().size());
  }

  private @Nullable State tree(Supplier<Tree> source, String otherwise) {
    try {
      return State.of(source.get());
    } catch (ZkStoreException e) {
      note(otherwise, e);
      return null;
    }
  }

  private List<Step> trace() {
    try {
      Trace trace = history.trace();
      if (trace.dropped() > 0 && !trace.steps().isEmpty()) {
        notes.add(
            "Reads, watches and events are shown from zxid %s on: the trace dropped %s before that."
                .formatted(
                    Texts.hex(trace.steps().get(0).zxid()), Texts.count(trace.dropped(), "step")));
      }
      return trace.steps();
    } catch (UnsupportedFeatureException noTrace) {
      return List.of();
    } catch (ZkStoreException e) {
      note("No read, watch or event is shown", e);
      return List.of();
    }
  }

  /** All but those that are steps of the trace. */
  private List<Firing> firingsBefore(List<Step> trace) {
    Set<String> traced =
        trace.stream()
            .filter(step -> step.kind() == Step.Kind.FAULT)
            .map(Step::detail)
            .collect(Collectors.toSet());
    try {
      List<Firing> all =
          history.firedFaults().stream()
              .filter(
                  firing ->
                      !traced.contains(firing.fault().toString())
                          || firing.zxid() < trace.get(0).zxid())
              .toList();
      int skipped = Math.max(0, all.size() - MOST_FAULTS);
      if (skipped > 0) {
        notes.add("The timeline leaves out the first " + Texts.count(skipped, "fault") + ".");
      }
      return all.subList(skipped, all.size());
    } catch (ZkStoreException e) {
      note("No fault is shown", e);
      return List.of();
    }
  }

  private void note(String consequence, ZkStoreException cause) {
    notes.add(consequence + ": " + printableLines(String.valueOf(cause.getMessage())));
  }
}
