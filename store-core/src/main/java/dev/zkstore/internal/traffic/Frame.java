package dev.zkstore.internal.traffic;

import dev.zkstore.fault.Operation;
import dev.zkstore.internal.trace.TraceStep;
import dev.zkstore.internal.trace.TraceStep.Subject;
import dev.zkstore.internal.traffic.Policy.Verdict;
import dev.zkstore.internal.wire.ForcedError;
import dev.zkstore.internal.wire.Handshake;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.ErrorCode;
import org.jspecify.annotations.Nullable;

/** One frame at the head of its queue, as a {@link Policy} sees it. For the gate's thread alone. */
public final class Frame {
  /** The first two come from the client, and the others go to it. */
  public enum Kind {
    HANDSHAKE,
    REQUEST,
    REPLY,
    EVENT
  }

  final Connection connection;
  private final Kind kind;
  private final Subject subject;

  /** Null until it is decided. */
  @Nullable Verdict verdict;

  /** The rule or policy that makes it wait. */
  @Nullable Object owner;

  @Nullable Handshake handshake;
  @Nullable Request request;
  @Nullable ForcedError forced;
  @Nullable Frame cause;
  @Nullable String createdPath;
  int xid;
  int opcode;
  boolean sequential;
  int errorCode;
  long zxid;

  /** A request's number in the trace. */
  long number;

  /** Where the output that a request causes begins. */
  long position;

  private @Nullable Runnable afterwards;

  Frame(Connection connection, Kind kind, Subject subject) {
    this.connection = connection;
    this.kind = kind;
    this.subject = subject;
  }

  public Kind kind() {
    return kind;
  }

  /** The client's number in the trace. */
  public int client() {
    return connection.client;
  }

  /** Of a handshake, the session that it asks for: 0 for a new one. */
  public long session() {
    return handshake != null ? handshake.sessionId() : connection.session;
  }

  /** What it is about. A reply has that of its request. */
  public Subject subject() {
    return subject;
  }

  /** Null for a handshake or an event. */
  public @Nullable Operation operation() {
    return subject.operation();
  }

  /** Empty if it has none. */
  public String path() {
    return subject.path();
  }

  /** A request as it was decoded, until it runs. */
  public @Nullable Request request() {
    return request;
  }

  /** The request that a reply answers. */
  public @Nullable Frame cause() {
    return cause;
  }

  /** The error of a reply. */
  public @Nullable ErrorCode error() {
    return TraceStep.errorOf(errorCode).orElse(null);
  }

  /** Whether its connection has closed, or the server's side of it has. */
  public boolean isClosed() {
    return connection.isHungUp();
  }

  /**
   * Sets what to do once a request or handshake is over: answered by the server, cut, or lost with
   * its connection. On our own engine that is before its txn is committed.
   */
  public void afterwards(Runnable work) {
    Runnable earlier = afterwards;
    afterwards =
        earlier == null
            ? work
            : () -> {
              earlier.run();
              work.run();
            };
  }

  boolean hasSequel() {
    return afterwards != null;
  }

  void finish() {
    Runnable work = afterwards;
    afterwards = null;
    if (work != null) {
      work.run();
    }
  }

  /** Lets a frame that waits, or the reply that it holds, go on. Otherwise it does nothing. */
  public void release() {
    release(Verdict.PASS);
  }

  /** Gives a frame that waits another verdict. */
  public void release(Verdict next) {
    if (verdict == Verdict.WAIT) {
      verdict = next;
    } else if (verdict == Verdict.HOLD_REPLY) {
      verdict = Verdict.PASS;
      connection.outbound.holds.remove(this);
    }
    connection.resume();
  }
}
