package dev.zkstore.internal.engine.embedded;

import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.service.Caller;
import dev.zkstore.internal.service.Service;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.traffic.Connection;
import dev.zkstore.internal.traffic.FarSide;
import dev.zkstore.internal.wire.ForcedError;
import dev.zkstore.internal.wire.FrameReader;
import dev.zkstore.internal.wire.Handshake;
import dev.zkstore.internal.wire.Request;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Joins one connection of the gate to the service, which answers each frame at once. */
final class ServedConnection extends Caller implements FarSide {
  /** Events come whether or not the client reads, so at this much of them it is cut loose. */
  private static final int MAX_UNREAD_EVENTS = 64 << 20;

  private static final int TLS_HANDSHAKE_RECORD = 0x16;

  final InetSocketAddress peer;
  Counters traffic = new Counters();
  final long established;
  int lastOpcode;
  int lastXid = -1;
  long lastZxid = -1;
  long lastAnswered;

  private final Connection connection;
  private final EmbeddedServer server;
  private final Service service;
  private int unanswered;
  private long lastReplyEnd;

  ServedConnection(Connection connection, EmbeddedServer server) {
    super(connection.peer().getAddress());
    this.connection = connection;
    this.server = server;
    this.service = server.service;
    this.peer = connection.peer();
    this.established = server.clock.epoch();
  }

  @Override
  protected JuteOut nextFrame() {
    if (Math.min(connection.written().position() - lastReplyEnd, connection.written().unsent())
            > MAX_UNREAD_EVENTS
        && !connection.isHungUp()) {
      warnOfClose("it has not read 64 MiB of events");
      connection.abort();
    }
    traffic.sent++;
    server.traffic.sent++;
    return connection.output();
  }

  @Override
  protected void hangUp() {
    connection.hangUp();
  }

  @Override
  protected boolean isReachable() {
    return connection.isReachable();
  }

  void countReceived() {
    traffic.received++;
    server.traffic.received++;
  }

  @Override
  public void greet(Handshake handshake, FrameReader input) {
    countReceived();
    String subject = connection.transport().peerSubject();
    if (subject != null) {
      service.certified(this, subject);
    }
    service.handshake(this, handshake);
  }

  @Override
  public void run(int xid, Request request, @Nullable ForcedError forced, FrameReader input) {
    countReceived();
    try {
      service.process(this, xid, request, forced);
    } catch (RuntimeException e) {
      service.abandonRequest();
      throw e;
    }
    lastReplyEnd = connection.written().position();
    unanswered++;
    lastXid = xid >= 0 ? xid : lastXid;
    lastOpcode = request.opcode();
  }

  @Override
  public boolean takeForeign(FrameReader input) {
    int length = input.rest().getInt();
    boolean first = !connection.isGreeted();
    if (first
        && server.tls != null
        && server.settings.portUnification()
        && length >>> 24 == TLS_HANDSHAKE_RECORD
        && !(connection.transport() instanceof TlsTransport)) {
      connection.setTransport(server.tls.over(connection.transport().channel, input.rest()));
      input.clear();
    } else if (!first || !server.words().answer(this, input.rest())) {
      if (!first && length > server.settings.maxFrame()) {
        Tell.warning(
            "Closing the connection from %s, as ZooKeeper would: its request of %s bytes is above jute.maxbuffer (%s)"
                .formatted(peer, length, server.settings.maxFrame()));
      }
      drop();
    }
    return false;
  }

  @Override
  public void flush() {
    if (unanswered > 0) {
      long latency = server.millisOfTurn();
      traffic.answered(unanswered, latency);
      server.traffic.answered(unanswered, latency);
      unanswered = 0;
      lastZxid = service.state().zxid();
      lastAnswered = server.clock.monotonic();
    }
  }

  @Override
  public void keepAlive() {
    service.touch(this);
  }

  @Override
  public void endOfInput() {
    connection.close();
  }

  @Override
  public void drop() {
    service.drop(this);
  }

  @Override
  public void closed() {
    server.forget(this);
  }
}
