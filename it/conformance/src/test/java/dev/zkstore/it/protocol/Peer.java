package dev.zkstore.it.protocol;

import static java.util.Objects.requireNonNull;

import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.it.support.RawClient.Reply;
import dev.zkstore.it.support.RawClient.Session;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A connection that writes all its traffic into a transcript. */
final class Peer {
  private final Transcript transcript;
  private final RawClient client;
  private final String name;
  private @Nullable Session session;
  private boolean closed;
  private int xid;

  Peer(Transcript transcript, RawClient client, String name) {
    this.transcript = transcript;
    this.client = client;
    this.name = name;
  }

  RawClient raw() {
    return client;
  }

  Session session() {
    return requireNonNull(session, "no session");
  }

  boolean attached() {
    return session != null && !closed;
  }

  Peer open(int timeout) {
    return hello(
        "new, timeout " + timeout, RawClient.hello(0, timeout, 0, new byte[16]).bool(false));
  }

  Peer resume(Session old) {
    Out request = RawClient.hello(0, old.timeout(), old.id(), old.password()).bool(false);
    return hello("resume " + transcript.sessionName(old.id()), request);
  }

  Peer hello(String what, Out request) {
    note("> handshake " + what);
    client.writeFrame(request.bytes());
    return readHello();
  }

  Peer readHello() {
    Session reply = client.readSession();
    if (reply == null) {
      ended();
      return this;
    }
    note(
        "< session %s timeout=%d password=%s bytes=%d readOnly=%b"
            .formatted(
                transcript.sessionName(reply.id()),
                reply.timeout(),
                password(reply),
                reply.length(),
                reply.readOnly()));
    if (reply.expired()) {
      awaitEnd();
    } else {
      session = reply;
    }
    return this;
  }

  /** Sends the calls in one write, and reads their replies. Returns the last, or null if closed. */
  @Nullable Reply send(Call... calls) {
    return send(List.of(calls));
  }

  @Nullable Reply send(List<Call> calls) {
    Out frames = new Out();
    for (Call call : calls) {
      int id = call.xid() != null ? call.xid() : ++xid;
      note("> " + id + " " + call.text());
      frames.buffer(new Out().i32(id).i32(call.opcode()).raw(call.body(transcript.zxid())).bytes());
    }
    client.write(frames.bytes());
    Reply last = null;
    for (Call call : calls) {
      last = reply(call.opcode());
    }
    return last;
  }

  /** Sends a call that must be answered. */
  Reply ask(Call call) {
    return requireNonNull(send(call), "closed");
  }

  /**
   * Sends a call after which the server may close the connection, and finds out whether it does.
   */
  void risk(Call call) {
    Reply reply = send(call);
    // ZooKeeper may still answer a ping between such a last reply and the close.
    if (reply == null || reply.err() != 0 || call.opcode() == Op.CLOSE_SESSION) {
      awaitEnd();
    }
    ping();
  }

  /** Collects the events so far, or finds that the connection is closed. */
  void ping() {
    if (!closed) {
      send(Calls.ping());
    }
  }

  /** Reads up to the next reply, which is to a request with this opcode. */
  @Nullable Reply reply(int opcode) {
    Reply frame = next(opcode);
    while (frame != null && frame.xid() == -1) {
      frame = next(opcode);
    }
    return frame;
  }

  void awaitEvent() {
    next(Op.PING);
  }

  /** Reads until the server closes the connection. */
  void awaitEnd() {
    while (!closed) {
      next(Op.PING);
    }
  }

  /** Closes the socket, and waits until the server has noticed. */
  void hangUp() {
    if (!closed) {
      note("> hang up");
      try {
        client.socket().shutdownOutput();
      } catch (IOException e) {
        note("< " + e);
      }
      awaitEnd();
    }
  }

  private @Nullable Reply next(int opcode) {
    while (!closed) {
      Reply read = client.read();
      Reply frame = read == null ? null : transcript.arrived(read).orElse(null);
      if (read == null) {
        ended();
      } else if (frame != null) {
        note("< " + new ReplyText(transcript, frame).render(opcode));
        return frame;
      }
    }
    return null;
  }

  private void ended() {
    note("< closed");
    closed = true;
    client.close();
  }

  private void note(String text) {
    transcript.note(name + " " + text);
  }

  /** Passwords differ as ids do, but both servers must derive them in the same way. */
  private static String password(Session session) {
    byte[] derived = new byte[16];
    new Random(session.id() ^ 0xB3415C00L).nextBytes(derived);
    return Arrays.equals(derived, session.password())
        ? "derived"
        : ReplyText.bytes(session.password());
  }
}
