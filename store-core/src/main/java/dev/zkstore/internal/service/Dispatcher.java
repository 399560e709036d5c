package dev.zkstore.internal.service;

import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.wire.ForcedError;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Replies;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Sends each request about the tree or its watches to the code that runs it. */
record Dispatcher(Ledger ledger, Writes writes, Reads reads, Watches watches) {

  /** False if the connection must then close. */
  boolean run(Caller client, int xid, Request request, @Nullable ForcedError forced) {
    int opcode = request.opcode();
    long zxid = ledger.state().zxid();
    try {
      if (request instanceof Request.Read read) {
        return answerRead(client, xid, read, forced);
      } else if (request instanceof Request.Malformed malformed) {
        refuseMalformed(client, xid, malformed);
      } else if (opcode == OpCode.MULTI) {
        writes.multi(client, xid, ((Request.Multi) request).ops(), forced);
      } else if (OpCode.isWrite(opcode)) {
        writes.single(client, xid, request, forced);
      } else if (opcode == OpCode.PING) {
        Replies.bare(client.nextFrame(), OpCode.PING_XID, zxid, Replies.OK);
      } else if (opcode == OpCode.MULTI_READ || opcode == OpCode.WHO_AM_I) {
        return answerRead(client, xid, request, forced);
      } else if (request instanceof Request.Bare) {
        if (opcode != OpCode.DELETE_CONTAINER) {
          Replies.bare(client.nextFrame(), xid, -1, ErrorCode.UNIMPLEMENTED.code());
        }
        return false;
      } else {
        answerWatchRequest(client, xid, request, forced);
      }
    } catch (Rejection rejection) {
      Replies.bare(client.nextFrame(), xid, zxid, rejection.error.code());
    }
    return true;
  }

  /**
   * ZooKeeper logs a single write of this kind under the last zxid again, which we must not copy.
   */
  private void refuseMalformed(Caller client, int xid, Request.Malformed request) throws Rejection {
    if (!request.takesZxid()) {
      throw new Rejection(ErrorCode.MARSHALLING_ERROR);
    }
    writes.fail(client, xid, ErrorCode.MARSHALLING_ERROR);
  }

  private boolean answerRead(
      Caller client, int xid, Request request, @Nullable ForcedError forced) {
    long zxid = ledger.state().zxid();
    JuteOut out = client.nextFrame();
    int frame = Replies.begin(out, xid, zxid, Replies.OK);
    try {
      if (request instanceof Request.Read read) {
        reads.read(client, read, out, forced);
      } else if (!(request instanceof Request.Multi multi)) {
        reads.whoAmI(client, out);
      } else if (!reads.multiRead(client, multi.ops(), out, forced)) {
        out.truncate(frame);
        return false;
      }
    } catch (Rejection rejection) {
      // Only a multiRead has written anything by now, and ZooKeeper sends its results so far too.
      Replies.setError(out, frame, rejection.error.code());
    }
    out.endFrame(frame);
    return true;
  }

  private void answerWatchRequest(
      Caller client, int xid, Request request, @Nullable ForcedError forced) throws Rejection {
    if (forced != null) {
      throw new Rejection(forced.error());
    } else if (request instanceof Request.SetWatches lists) {
      watches.restore(client, lists, ledger.state());
    } else {
      watches.run(client, (Request.WatchOp) request);
    }
    JuteOut out = client.nextFrame();
    int frame = Replies.begin(out, xid, ledger.state().zxid(), Replies.OK);
    if (request.opcode() == OpCode.ADD_WATCH) {
      out.writeInt(0);
    }
    out.endFrame(frame);
  }
}
