package dev.zkstore.internal.service;

import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.wire.ForcedError;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Replies;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs writes and answers them. Each takes a zxid, whether it fails or not. */
record Writes(Ledger ledger, Planner planner) {

  void single(Caller client, int xid, Request request, @Nullable ForcedError forced) {
    Op.OnNode op;
    try {
      op = plan(client, request, 0, forced);
    } catch (Rejection rejection) {
      fail(client, xid, rejection.error);
      return;
    }
    long zxid = ledger.commit(op, client.sessionId(), xid);
    JuteOut out = client.nextFrame();
    int frame = Replies.begin(out, xid, zxid, Replies.OK);
    result(out, request.opcode(), op);
    out.endFrame(frame);
  }

  void multi(Caller client, int xid, List<Request> requests, @Nullable ForcedError forced) {
    List<Op> ops = new ArrayList<>(requests.size());
    // Each stat is as of its own step, but the reply must follow the events of all of them.
    JuteOut results = new JuteOut(128);
    try {
      for (Request request : requests) {
        Op.OnNode op = plan(client, request, ops.size(), forced);
        ledger.step(op, client.sessionId());
        ops.add(op);
        boolean hasStat = request instanceof Request.Create && request.opcode() != OpCode.CREATE;
        Replies.multiResult(results, hasStat ? OpCode.CREATE2 : request.opcode());
        result(results, request.opcode(), op);
      }
    } catch (Rejection rejection) {
      ledger.discard();
      if (rejection.error == ErrorCode.MARSHALLING_ERROR) {
        fail(client, xid, rejection.error);
        return;
      }
      results.truncate(0);
      int failing = ops.size();
      for (int i = 0; i < requests.size(); i++) {
        int error =
            i < failing
                ? Replies.OK
                : (i == failing ? rejection.error : ErrorCode.RUNTIME_INCONSISTENCY).code();
        Replies.multiError(results, error);
        if (i >= failing) {
          ops.add(new Op.Failure(error));
        }
      }
    }
    Replies.multiEnd(results);
    long zxid = ledger.finish(new Op.Multi(ops), client.sessionId(), xid);
    JuteOut out = client.nextFrame();
    int frame = Replies.begin(out, xid, zxid, Replies.OK);
    out.writeRaw(results.array(), 0, results.size()).endFrame(frame);
  }

  void fail(Caller client, int xid, ErrorCode error) {
    long zxid = ledger.finish(new Op.Failure(error.code()), client.sessionId(), xid);
    Replies.bare(client.nextFrame(), xid, zxid, error.code());
  }

  private Op.OnNode plan(Caller client, Request request, int index, @Nullable ForcedError forced)
      throws Rejection {
    if (forced != null && forced.index() == index) {
      throw new Rejection(forced.error());
    }
    return planner.plan(client, request);
  }

  private void result(JuteOut out, int opcode, Op.OnNode op) {
    if (op instanceof Op.Create) {
      out.writeString(op.path());
    }
    if (opcode != OpCode.CREATE && opcode != OpCode.DELETE && opcode != OpCode.CHECK) {
      Replies.stat(out, Objects.requireNonNull(ledger.node(op.path())));
    }
  }
}
