package dev.zkstore.internal.traffic;

import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.wire.FrameWriter;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One client's socket, and the life of its two queues. The public methods are its far side's. */
public final class Connection implements Ports.Ready {
  /** With this much unsent, its requests wait until the client has read some. */
  private static final int BACKLOG = 1 << 20;

  /** Who ended it. */
  enum Closer {
    CLIENT,
    SERVER,
    FAULT
  }

  final Inbound inbound;
  final Outbound outbound;

  /** 0 before its handshake has been read. */
  int client;

  /** 0 before its handshake has run. */
  long session;

  int timeout;
  boolean greeted;

  /** Whether the handshake asks for a session that is there. */
  boolean resumes;

  /** Whether the handshake was answered, and so is in the trace. */
  boolean traced;

  /** The client has asked to close its session. */
  boolean leaving;

  /** Set once it takes no more input, and will close when its output has left. */
  @Nullable Closer closer;

  /** In a partition: nothing is run or sent, not even a close. */
  boolean cutOff;

  /** The session that it had or asked for when it was cut off, which may have ended since. */
  long cutOffSession;

  boolean dirty;

  /** When, by {@link System#nanoTime}, it began to wait for a handshake or for its close. */
  long waitingSince = System.nanoTime();

  private final Gate gate;
  final InetSocketAddress peer;
  private final SelectionKey key;
  private Transport transport;
  private @Nullable FarSide far;

  /** The client has shut its half of the socket, and may still read our last output. */
  private boolean inputEnded;

  private boolean aborted;
  private boolean closed;

  Connection(Gate gate, SocketChannel channel) throws IOException {
    this.gate = gate;
    this.peer = (InetSocketAddress) channel.getRemoteAddress();
    this.transport = new Transport(channel);
    this.inbound = new Inbound(this, gate);
    this.outbound = new Outbound(this, gate);
    this.key = gate.ports.register(channel, SelectionKey.OP_READ, this);
  }

  /** False if the backend turns it away. */
  boolean attach(int port) throws IOException {
    far = gate.backend.attach(this, port);
    return far != null;
  }

  FarSide far() {
    return Objects.requireNonNull(far);
  }

  public InetSocketAddress peer() {
    return peer;
  }

  public Transport transport() {
    return transport;
  }

  /** Puts TLS between the socket and the queues. */
  public void setTransport(Transport secured) {
    transport = secured;
    resume();
  }

  /** Where to write whole frames. They pass once the turn is committed. */
  public JuteOut output() {
    markDirty();
    return isHungUp() ? new JuteOut(64) : outbound.writer.out();
  }

  /** The output, to measure it. */
  public FrameWriter written() {
    return outbound.writer;
  }

  /** Whether a far side that can wait should write more now. */
  public boolean takesOutput() {
    return !isBacklogged() || inbound.running != null;
  }

  public boolean isGreeted() {
    return greeted;
  }

  /** Whether the client's pings would arrive. */
  public boolean isReachable() {
    return !cutOff;
  }

  public boolean isHungUp() {
    return closer != null;
  }

  boolean takesRequests() {
    return closer == null && !cutOff && !isBacklogged();
  }

  private boolean isBacklogged() {
    return outbound.writer.unsent() > BACKLOG;
  }

  void cutOff(long forSession) {
    cutOff = true;
    cutOffSession = forSession;
  }

  void markDirty() {
    if (!dirty) {
      dirty = true;
      gate.connections.dirty.add(this);
    }
  }

  /** Has it looked at in the next turn, although its socket may have nothing new. */
  public void resume() {
    markDirty();
    gate.connections.resumable.add(this);
  }

  @Override
  public void ready() {
    try {
      if (isHungUp()) {
        inbound.reader.clear();
      }
      int count = wantsInput() ? inbound.reader.fill(transport) : 0;
      inputEnded |= count < 0;
      if (count > 0) {
        showLife(isBacklogged());
      }
      advance();
    } catch (IOException e) {
      close(Closer.CLIENT);
    } catch (ZkStoreException e) {
      throw e;
    } catch (RuntimeException e) {
      Tell.error("A bug in zkstore cost the client at " + peer + " its connection", e);
      close(Closer.SERVER);
    }
  }

  private boolean wantsInput() {
    return !closed && !inputEnded && (isHungUp() || inbound.hasRoom());
  }

  /** A client that reads slowly is alive, though its pings wait behind its other requests. */
  private void showLife(boolean backlogged) {
    if (backlogged && !cutOff && !isHungUp()) {
      far().keepAlive();
    }
  }

  /** Stands in for the pings of a client whose frame a policy makes wait, and for their answers. */
  void keepAlive() {
    if (!cutOff && !isHungUp()) {
      far().keepAlive();
      outbound.reassure();
      markDirty();
    }
  }

  /** Takes the far side's answers, and runs the input that has come. */
  public void advance() {
    if (closed) {
      return;
    }
    // Also when the socket has only become writable, the send at the turn's end is what it needs.
    markDirty();
    far().deliver();
    inbound.advance(far());
    if (!inputEnded || (!cutOff && !isHungUp() && inbound.awaitsServer(far()))) {
      return;
    } else if (cutOff || inbound.isStalled() || outbound.isHeld()) {
      close(Closer.CLIENT);
    } else if (!isHungUp()) {
      leaving = true;
      far().endOfInput();
    }
  }

  /** Sends what has passed. Every txn behind it must be committed. */
  void send() {
    if (closed) {
      return;
    }
    try {
      boolean wasBacklogged = isBacklogged();
      int unsent = outbound.writer.unsent();
      boolean socketFull =
          !cutOff && !(outbound.writer.send(transport, outbound.passed) && transport.flush());
      showLife(wasBacklogged && outbound.writer.unsent() < unsent);
      far().flush();
      if (isHungUp()) {
        far().drop();
        if (!cutOff && (aborted || (!socketFull && outbound.writer.unsent() == 0))) {
          close();
          return;
        }
      }
      boolean reading = wantsInput();
      key.interestOps(
          (reading ? SelectionKey.OP_READ : 0) | (socketFull ? SelectionKey.OP_WRITE : 0));
      if ((wasBacklogged && !isBacklogged()) || (reading && transport.hasBufferedInput())) {
        gate.connections.resumable.add(this);
      }
    } catch (IOException e) {
      close(Closer.CLIENT);
    }
  }

  /** Reads no more, and closes once what was written has left. */
  public void hangUp() {
    hangUp(leaving ? Closer.CLIENT : Closer.SERVER);
  }

  private void hangUp(Closer by) {
    if (closer == null) {
      closer = by;
      waitingSince = System.nanoTime();
      gate.connections.anyWaiting = true;
      markDirty();
    }
  }

  /** Like {@link #hangUp}, for a fault. The server's side ends at once. */
  void cut() {
    hangUp(Closer.FAULT);
    far().drop();
  }

  /**
   * Loses what has not passed. The client learns of it as of any output: after the next commit, and
   * not through a partition.
   */
  public void abort() {
    outbound.discard();
    aborted = true;
    hangUp();
    markDirty();
  }

  /** Closes now, and whatever was not sent is lost. */
  public void close() {
    close(leaving ? Closer.CLIENT : Closer.SERVER);
  }

  private void close(Closer by) {
    if (!closed) {
      hangUp(by);
      closed = true;
      outbound.discard();
      far().drop();
      far().closed();
      gate.connections.closed(this);
      Ports.closeQuietly(transport);
    }
  }
}
