package dev.zkstore.internal.traffic;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.MalformedException;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.trace.Subjects;
import dev.zkstore.internal.traffic.Policy.Verdict;
import dev.zkstore.internal.wire.FrameReader;
import dev.zkstore.internal.wire.Handshake;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.internal.wire.Requests;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The frames that a client has sent: each is decoded, decided on and run, in order. */
final class Inbound {
  private static final int REQUEST_HEADER = 8;

  final FrameReader reader = new FrameReader();

  /** The reader's next frame, once it is decoded. */
  @Nullable Frame head;

  /** A frame whose answer must have come before the next one runs. */
  @Nullable Frame running;

  /** The stream is not the protocol, and goes to the far side as it is. */
  boolean foreign;

  private final Connection connection;
  private final Gate gate;

  Inbound(Connection connection, Gate gate) {
    this.connection = connection;
    this.gate = gate;
  }

  /** Whether a read would be of use. Input that cannot run yet piles up only so far. */
  boolean hasRoom() {
    return reader.unread() < FrameReader.CHUNK
        || !(foreign || reader.hasFrame() || reader.startsBadFrame(gate.maxFrame));
  }

  boolean isStalled() {
    return head != null && head.verdict == Verdict.WAIT;
  }

  /** Whether it will go on by itself once the server has caught up. */
  boolean awaitsServer(FarSide far) {
    return running != null || (head != null && head.verdict == null) || !far.hasRoom();
  }

  /** Runs all that can run now. */
  void advance(FarSide far) {
    while (finishRunning(far) && connection.takesRequests() && far.hasRoom()) {
      Frame frame = head != null ? head : decode(far);
      head = frame;
      if (frame == null || frame.verdict == Verdict.WAIT || !connection.takesRequests()) {
        return;
      } else if (frame.verdict != null || !gate.isDeciding(frame)) {
        carryOut(frame, far);
      } else if (far.isSettled()) {
        // The policy may cut this very connection off, so the loop looks again.
        gate.decide(frame);
      } else {
        return;
      }
      if (gate.backend.isBatchFull()) {
        gate.release();
        connection.markDirty();
      }
    }
  }

  private @Nullable Frame decode(FarSide far) {
    JuteIn body = reader.peek();
    if (connection.greeted
        && !foreign
        && reader.startsBadFrame(gate.maxFrame)
        && !reader.startsBadFrame(gate.maxBuffer)) {
      refuseLength();
      return null;
    } else if (foreign
        || reader.startsBadFrame(gate.maxFrame)
        || (body != null && body.remaining() < REQUEST_HEADER)) {
      foreign = far.takeForeign(reader);
      return null;
    } else if (body == null) {
      return null;
    } else if (!connection.greeted) {
      return decodeHandshake(body, far);
    }
    int xid = body.readInt();
    Request request = Requests.decode(body.readInt(), body);
    Frame frame = new Frame(connection, Frame.Kind.REQUEST, Subjects.of(request));
    frame.xid = xid;
    frame.opcode = request.opcode();
    frame.sequential = request instanceof Request.Create create && create.isSequential();
    frame.request = request;
    return frame;
  }

  private void refuseLength() {
    Tell.warning(
        "Closing the connection from %s: its request of %d bytes is above zkstore's own limit of %d MiB, though jute.maxbuffer allows it"
            .formatted(connection.peer, reader.rest().getInt(), Gate.MAX_FRAME >> 20));
    reader.clear();
    connection.hangUp();
  }

  private @Nullable Frame decodeHandshake(JuteIn body, FarSide far) {
    Frame frame = new Frame(connection, Frame.Kind.HANDSHAKE, Subjects.NOTHING);
    try {
      frame.handshake = Handshake.decode(body);
    } catch (MalformedException e) {
      foreign = far.takeForeign(reader);
      return null;
    }
    if (gate.mishaps.cutsOff(frame.session())) {
      connection.cutOff(frame.session());
      return null;
    }
    connection.resumes = frame.session() != 0;
    connection.client = gate.recorder.clientFor(frame.session());
    return frame;
  }

  private void carryOut(Frame frame, FarSide far) {
    Verdict verdict = frame.verdict;
    Handshake handshake = frame.handshake;
    head = null;
    frame.position = connection.outbound.writer.position();
    if (verdict == Verdict.CUT) {
      connection.cut();
      frame.finish();
      return;
    } else if (verdict == Verdict.LOSE_REPLY || verdict == Verdict.HOLD_REPLY) {
      connection.outbound.holds.add(frame);
    }
    if (handshake == null) {
      run(frame, far);
    } else {
      connection.greeted = true;
      connection.session = handshake.sessionId();
      if (verdict == Verdict.REFUSE) {
        handshake.writeReply(connection.output(), 0, 0, false);
      } else {
        far.greet(handshake, reader);
      }
    }
    reader.skip();
    if (handshake != null || verdict == Verdict.LOSE_REPLY || frame.hasSequel()) {
      running = frame;
    }
  }

  private void run(Frame frame, FarSide far) {
    Request request = Objects.requireNonNull(frame.request);
    // Its data is of no more use, and the frame may wait long for its reply.
    frame.request = null;
    gate.recorder.request(frame, request);
    if (frame.operation() != null) {
      connection.outbound.unanswered.add(frame);
    }
    if (frame.opcode == OpCode.CLOSE_SESSION && frame.verdict != Verdict.LOSE_REPLY) {
      connection.leaving = true;
    }
    far.run(frame.xid, request, frame.forced, reader);
  }

  /** False while its answer is still to come. */
  private boolean finishRunning(FarSide far) {
    Frame frame = running;
    if (frame == null) {
      return true;
    } else if (!far.isSettled() && !connection.isHungUp()) {
      return false;
    }
    running = null;
    if (frame.verdict == Verdict.LOSE_REPLY) {
      connection.outbound.loseFrom(frame);
      connection.cut();
      // After a closeSession the server has hung up first.
      connection.closer = Connection.Closer.FAULT;
    } else if (frame.handshake != null) {
      readGreeting(connection.outbound.writer.frameAt(frame.position));
    }
    frame.finish();
    return true;
  }

  private void readGreeting(@Nullable JuteIn reply) {
    if (reply != null) {
      reply.readInt();
      connection.timeout = reply.readInt();
      long session = reply.readLong();
      gate.recorder.greeted(connection, session);
      if (session == 0) {
        connection.hangUp();
      }
    }
  }
}
