package dev.zkstore.internal.wire;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A connection's first frame.
 *
 * @param hasReadOnly whether the client sent the optional last byte, and so expects one back
 */
public record Handshake(
    long lastZxidSeen,
    int timeout,
    long sessionId,
    byte @Nullable [] password,
    boolean hasReadOnly,
    boolean readOnly) {
  private static final int PASSWORD_LENGTH = 16;

  /** Throws {@link dev.zkstore.internal.jute.MalformedException} if the frame is cut short. */
  public static Handshake decode(JuteIn in) {
    in.readInt();
    long lastZxidSeen = in.readLong();
    int timeout = in.readInt();
    long sessionId = in.readLong();
    byte[] password = in.readBuffer();
    boolean hasReadOnly = in.remaining() > 0;
    return new Handshake(
        lastZxidSeen, timeout, sessionId, password, hasReadOnly, hasReadOnly && in.readBool());
  }

  /** ZooKeeper stores no passwords but derives them so, which lets a session move between us. */
  public static byte[] passwordOf(long sessionId) {
    byte[] password = new byte[PASSWORD_LENGTH];
    new Random(sessionId ^ 0xB3415C00L).nextBytes(password);
    return password;
  }

  /** Writes this request as a whole frame. */
  public void write(JuteOut out) {
    int frame = out.beginFrame();
    out.writeInt(0)
        .writeLong(lastZxidSeen)
        .writeInt(timeout)
        .writeLong(sessionId)
        .writeBuffer(password);
    end(out, frame, readOnly);
  }

  /** Writes the whole frame that answers this request. Session 0 with timeout 0 means expired. */
  public void writeReply(JuteOut out, long session, int agreedTimeout, boolean serverIsReadOnly) {
    int frame = out.beginFrame();
    out.writeInt(0).writeInt(agreedTimeout).writeLong(session);
    out.writeBuffer(session == 0 ? new byte[PASSWORD_LENGTH] : passwordOf(session));
    end(out, frame, serverIsReadOnly);
  }

  private void end(JuteOut out, int frame, boolean flag) {
    if (hasReadOnly) {
      out.writeBool(flag);
    }
    out.endFrame(frame);
  }
}
