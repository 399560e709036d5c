package dev.zkstore.internal.disk;

import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A txn with the details of how it was logged.
 *
 * @param txn the txn
 * @param body the bytes between the header and the digest; empty for a closeSession of the old form
 * @param digest the tree digest after the txn, if it was logged
 */
public record LogRecord(Txn txn, byte[] body, @Nullable Digest digest) {
  /** A tree digest, and the version of the way in which it was computed. */
  public record Digest(int version, long value) {}

  /** The body of each operation of a multi; empty for any other txn. */
  public List<byte[]> subTxns() {
    List<byte[]> bodies = new ArrayList<>();
    JuteIn in = new JuteIn(body);
    for (int count = txn.op() instanceof Op.Multi ? in.readInt() : 0; count > 0; count--) {
      in.skip(Integer.BYTES);
      bodies.add(Objects.requireNonNull(in.readBuffer()));
    }
    return bodies;
  }
}
