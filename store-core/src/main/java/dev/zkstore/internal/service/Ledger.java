package dev.zkstore.internal.service;

import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.wire.Replies;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one txn at a time, operation by operation, and then logs it and fires its watches. */
final class Ledger {
  private final TxnSink sink;
  private final Watches watches;
  private final List<Event> events = new ArrayList<>();
  private State state;
  private Edit edit;
  private long time;

  /** {@code node} is the one whose ACL decides who may hear of it. */
  private record Event(int type, String path, Znode node) {}

  Ledger(State state, TxnSink sink, Watches watches) {
    this.state = state;
    this.edit = state.edit();
    this.sink = sink;
    this.watches = watches;
  }

  /** The state after the last finished txn. */
  State state() {
    return state;
  }

  /** A node as the txn under way has left it. */
  @Nullable Znode node(String path) {
    return edit.node(path);
  }

  long time() {
    return time;
  }

  void setTime(long epochMillis) {
    time = epochMillis;
  }

  void restart(State from) {
    state = from;
    discard();
  }

  /** Forgets the steps of the txn under way. */
  void discard() {
    edit = state.edit();
    events.clear();
  }

  /** Applies one operation of the next txn. */
  void step(Op op, long session) {
    boolean watched = !watches.isEmpty();
    if (watched && op instanceof Op.Delete delete) {
      noteChildChange(Replies.NODE_DELETED, delete.path());
    } else if (watched && op instanceof Op.CloseSession close) {
      for (String path : close.ephemerals()) {
        noteChildChange(Replies.NODE_DELETED, path);
      }
    }
    edit.apply(op, state.zxid() + 1, time, session);
    if (watched && op instanceof Op.Create create) {
      noteChildChange(Replies.NODE_CREATED, create.path());
    } else if (watched && op instanceof Op.SetData set) {
      note(Replies.DATA_CHANGED, set.path());
    }
  }

  /** Ends the txn whose steps were applied, and returns its zxid. */
  long finish(Op whole, long session, int cxid) {
    long zxid = state.zxid() + 1;
    edit.advanceTo(zxid);
    State after = edit.state();
    sink.append(new Txn(zxid, time, session, cxid, whole), after);
    state = after;
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      watches.fire(zxid, event.type, event.path, event.node.acl);
    }
    events.clear();
    return zxid;
  }

  /** A txn of one operation. */
  long commit(Op op, long session, int cxid) {
    step(op, session);
    return finish(op, session, cxid);
  }

  private void noteChildChange(int type, String path) {
    note(type, path);
    note(Replies.CHILDREN_CHANGED, ZPaths.parent(path));
  }

  private void note(int type, String path) {
    Znode node = edit.node(path);
    if (node != null) {
      events.add(new Event(type, path, node));
    }
  }
}
