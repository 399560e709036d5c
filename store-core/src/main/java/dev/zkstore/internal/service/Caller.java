package dev.zkstore.internal.service;

import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.wire.Handshake;
import java.net.InetAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One connection as the service knows it. Identities and watches belong to it, not to its session.
 */
public abstract class Caller {
  /** Room for about 900,000 watches. Past it, one client could fill the test's heap. */
  private static final long MAX_HELD_BYTES = 256 << 20;

  /** ZooKeeper keeps them in this kind of set, whose order whoAmI and {@code auth} ACLs show. */
  final Set<Identity> identities = ConcurrentHashMap.newKeySet();

  final InetAddress address;
  @Nullable LiveSession session;
  @Nullable Handshake handshake;
  @Nullable SaslExchange sasl;

  /** Roughly the heap that its watches and identities take. */
  private long heldBytes;

  protected Caller(InetAddress address) {
    this.address = address;
    identities.add(new Identity("ip", address.getHostAddress()));
  }

  /** Where to write one more frame. It leaves once all txns before it are committed. */
  protected abstract JuteOut nextFrame();

  /** Reads no more, and closes once what was written has left. */
  protected abstract void hangUp();

  /** Whether the client's pings would arrive. */
  protected abstract boolean isReachable();

  /** 0 before the handshake, and after the session has ended or moved on. */
  public final long sessionId() {
    return session == null ? 0 : session.id;
  }

  public final int sessionTimeout() {
    return session == null ? 0 : session.timeout;
  }

  /** Says why the connection ends at a bound that ZooKeeper does not have. */
  public final void warnOfClose(String reason) {
    Tell.warning("Closing the connection of session " + Texts.hex(sessionId()) + ": " + reason);
  }

  /** Counts a watch's path or an identity towards the limit: +1 when gained, -1 when lost. */
  final void hold(String text, int sign) {
    heldBytes += sign * (text.length() + 256L);
  }

  final boolean holdsTooMuch() {
    return heldBytes > MAX_HELD_BYTES;
  }

  final boolean hasScheme(String scheme) {
    for (Identity identity : identities) {
      if (identity.scheme().equals(scheme)) {
        return true;
      }
    }
    return false;
  }
}
