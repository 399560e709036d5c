package dev.zkstore.internal.net;

import dev.zkstore.internal.fault.Rule;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.service.Client;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.ArrayDeque;
import java.util.List;

/**
 * One socket, with the bytes that wait to be run and those that wait to leave. Both are bounded.
 */
final class Connection extends Client {
  private static final int SMALL = 2 << 10;

  /** The most that is read or written at once, and what an idle buffer shrinks to. */
  private static final int CHUNK = 256 << 10;

  /** With this much unsent, its requests wait until the client has read some. */
  private static final int BACKLOG = 1 << 20;

  /** Events come whether or not the client reads, so at this much on top it is cut loose. */
  private static final int MAX_UNREAD_EVENTS = 64 << 20;

  final InetSocketAddress peer;
  final SelectionKey key;
  final Traffic traffic = new Traffic();
  final long established;

  /** Replies that a fault holds back, oldest first. All that follows the first waits too. */
  final ArrayDeque<Hold> holds = new ArrayDeque<>(1);

  Transport transport;

  /** Unread input is {@code in[start..end)}. */
  byte[] in = new byte[SMALL];

  int start;
  int end;

  boolean greeted;
  boolean hungUp;
  boolean closed;
  boolean dirty;

  /** In a partition: nothing is run or sent, not even a close. */
  boolean cutOff;

  /** The session that it had or asked for when it was cut off, which may have ended since. */
  long cutOffSession;

  /** The client has shut its half of the socket, and may still read our last output. */
  boolean inputEnded;

  /** The next request has met a fault already, and waited. */
  boolean exempt;

  /** When, by {@link System#nanoTime}, it began to wait for a handshake or for its close. */
  long waitingSince = System.nanoTime();

  int unanswered;
  int lastOpcode;
  int lastXid = -1;
  long lastZxid = -1;
  long lastAnswered;

  private final List<Connection> dirtyList;
  private final Traffic serverTraffic;
  private JuteOut out = new JuteOut(SMALL);
  private int sent;

  /** The bytes that left before {@code out} began, so that positions outlive its compaction. */
  private long outOrigin;

  private long lastReplyEnd;
  private boolean filledLastTime;

  /**
   * A point that output may not pass yet.
   *
   * @param rule whose release lifts it
   * @param nanos how long after {@code since} it lifts by itself
   */
  record Hold(long position, Rule rule, long since, long nanos) {
    long nanosLeft(long now) {
      return nanos - (now - since);
    }
  }

  Connection(
      Transport transport,
      InetSocketAddress peer,
      SelectionKey key,
      long established,
      List<Connection> dirtyList,
      Traffic serverTraffic) {
    super(peer.getAddress());
    this.transport = transport;
    this.peer = peer;
    this.key = key;
    this.established = established;
    this.dirtyList = dirtyList;
    this.serverTraffic = serverTraffic;
  }

  @Override
  protected JuteOut nextFrame() {
    if (position() - Math.max(lastReplyEnd, outOrigin + sent) > MAX_UNREAD_EVENTS) {
      warnOfClose("it has not read 64 MiB of events");
      discardOutput();
      hangUp();
      return new JuteOut(SMALL);
    }
    markDirty();
    traffic.sent++;
    serverTraffic.sent++;
    return hungUp ? new JuteOut(SMALL) : out;
  }

  @Override
  protected void hangUp() {
    if (!hungUp) {
      hungUp = true;
      waitingSince = System.nanoTime();
      markDirty();
    }
  }

  @Override
  protected boolean isReachable() {
    return !cutOff;
  }

  void cutOff(long session) {
    cutOff = true;
    cutOffSession = session;
  }

  void markDirty() {
    if (!dirty) {
      dirty = true;
      dirtyList.add(this);
    }
  }

  /** Where the next byte of output will stand. */
  long position() {
    return outOrigin + out.size();
  }

  /** Takes back what was written since {@code position} in this turn. */
  void rewindTo(long position) {
    out.truncate((int) Math.max(sent, Math.min(out.size(), position - outOrigin)));
  }

  void discardOutput() {
    out.truncate(sent);
    holds.clear();
  }

  void noteRequest(int xid, int opcode) {
    lastReplyEnd = position();
    unanswered++;
    if (xid >= 0) {
      lastXid = xid;
    }
    lastOpcode = opcode;
  }

  int unsent() {
    return out.size() - sent;
  }

  boolean isBacklogged() {
    return unsent() > BACKLOG;
  }

  /** Whether a read would be of use. Input that cannot run yet piles up only so far. */
  boolean wantsInput() {
    return hungUp ? !inputEnded : !(cutOff || isBacklogged()) || end - start < CHUNK;
  }

  /** Reads once. The buffer grows with what arrives, never by what a length promises. */
  int fill() throws IOException {
    int unread = hungUp ? 0 : end - start;
    int size = in.length;
    if (unread == size || (filledLastTime && size < CHUNK)) {
      size *= 2;
    } else if (unread == 0 && size > CHUNK) {
      size = CHUNK;
    }
    if (start > 0 || size != in.length) {
      byte[] moved = size == in.length ? in : new byte[size];
      System.arraycopy(in, start, moved, 0, unread);
      in = moved;
    }
    start = 0;
    end = unread;
    int count = transport.read(ByteBuffer.wrap(in, end, Math.min(CHUNK, size - end)));
    end += Math.max(0, count);
    filledLastTime = end == size;
    return count;
  }

  /** Sends what may leave. False if the socket would take no more. */
  boolean send() throws IOException {
    int limit =
        holds.isEmpty()
            ? out.size()
            : (int) Math.min(out.size(), holds.getFirst().position() - outOrigin);
    boolean taken = true;
    while (taken && sent < limit) {
      int length = Math.min(CHUNK, limit - sent);
      int count = transport.write(ByteBuffer.wrap(out.array(), sent, length));
      sent += count;
      taken = count == length;
    }
    if (sent >= unsent()) {
      compact();
    }
    return transport.flush() && taken;
  }

  private void compact() {
    int unsent = unsent();
    if (unsent == 0 && out.array().length > 4 * CHUNK) {
      out = new JuteOut(CHUNK);
    }
    System.arraycopy(out.array(), unsent == 0 ? 0 : sent, out.array(), 0, unsent);
    out.truncate(unsent);
    outOrigin += sent;
    sent = 0;
  }
}
