package dev.zkstore.internal.tools.report;

import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.tools.inspect.Words;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import dev.zkstore.trace.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The page's steps, and the sessions that took them. */
final class TxnTable {
  private final Strings strings;
  private final NodeTable nodes;
  private final Map<Long, Integer> sessions = new LinkedHashMap<>();
  private final List<Long> zxids = new ArrayList<>();
  private final StringJoiner steps = new StringJoiner(",", "[", "]");
  private final Map<Long, Integer> clients = new HashMap<>();

  /** The log has only the error of a failed write. The trace has what was asked, by zxid. */
  private final Map<Long, Step> refused = new HashMap<>();

  TxnTable(Strings strings, NodeTable nodes, List<Step> trace) {
    this.strings = strings;
    this.nodes = nodes;
    for (Step step : trace) {
      clients.put(step.session(), step.session() == 0 ? 0 : step.client());
      if (step.isWrite() && step.error().isPresent() && ZPaths.problem(step.path()) == null) {
        refused.putIfAbsent(step.zxid(), step);
      }
    }
  }

  int session(long id) {
    return sessions.computeIfAbsent(id, unused -> sessions.size());
  }

  /**
   * Adds a txn and returns its step. A row is zxid, time, session and whether it failed; then type,
   * node and detail for the txn and for each operation of a multi.
   */
  int add(Txn txn) {
    StringBuilder row = new StringBuilder("[\"").append(Texts.hex(txn.zxid())).append("\",");
    row.append(txn.time()).append(',').append(session(txn.session()));
    row.append(txn.failed() ? ",1" : ",0");
    addOp(row, txn, txn.op());
    if (txn.op() instanceof Op.Multi multi) {
      multi.ops().forEach(op -> addOp(row, txn, op));
    }
    return add(txn.zxid(), row.append(']'));
  }

  /** Adds one step that stands for txns that are not listed. */
  int addLeap(long zxid, String what) {
    String op = strings.of("unlisted") + ",-1," + strings.of(what);
    return add(zxid, "[\"" + Texts.hex(zxid) + "\",null,-1,0," + op + "]");
  }

  private int add(long zxid, CharSequence row) {
    steps.add(row);
    zxids.add(zxid);
    return zxids.size();
  }

  private void addOp(StringBuilder row, Txn txn, Op op) {
    row.append(',').append(strings.of(op.type().toString()));
    Step asked = txn.op() instanceof Op.Failure ? refused.get(txn.zxid()) : null;
    if (asked != null && asked.session() == txn.session()) {
      String detail = asked.operation().orElseThrow() + ": " + asked.error().orElseThrow();
      row.append(',').append(nodes.number(asked.path())).append(',').append(strings.of(detail));
      return;
    }
    row.append(',').append(op instanceof Op.OnNode on ? nodes.number(on.path()) : -1);
    row.append(',').append(detail(txn, op));
  }

  private int detail(Txn txn, Op op) {
    if (op instanceof Op.Create create) {
      return create.data().size() == 0 && create.mode() != NodeMode.PERSISTENT
          ? strings.of(create.mode().toString())
          : strings.of(create.data());
    } else if (op instanceof Op.SetData set) {
      return strings.of(set.data());
    } else if (op instanceof Op.SetAcl set) {
      return strings.of(set.acl());
    } else if (op instanceof Op.Check check) {
      return strings.of("version " + (check.version() - 1));
    } else if (op instanceof Op.Multi multi) {
      return strings.of(multi.failed() ? "failed" : Texts.count(multi.ops().size(), "operation"));
    } else if (op instanceof Op.CreateSession open) {
      return strings.of("timeout " + Durations.format(Duration.ofMillis(open.timeoutMillis())));
    } else if (op instanceof Op.CloseSession) {
      return strings.of(txn.cxid() == 0 ? "expired" : "closed");
    }
    return strings.of(op instanceof Op.Failure failure ? Words.error(failure.code()) : "");
  }

  String stepsJson() {
    return steps.toString();
  }

  /** The last step that has no later zxid than this. */
  int stepAt(long zxid) {
    int at = Collections.binarySearch(zxids, zxid);
    return at >= 0 ? at + 1 : -at - 1;
  }

  /** For each session: its id, and its client's number or 0. */
  List<?> sessions() {
    return sessions.keySet().stream()
        .map(id -> List.of(Texts.hex(id), clients.getOrDefault(id, 0)))
        .toList();
  }
}
