package dev.zkstore.internal.state;

import static dev.zkstore.internal.jute.JuteOut.putInt;
import static dev.zkstore.internal.jute.JuteOut.putLong;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Computes a node's share of ZooKeeper's tree digest, which is the sum of the unsigned shares. */
final class NodeDigest {
  private static final byte[] LEFT_OUT = "/zookeeper/".getBytes(UTF_8);
  private static final int ROOM = 256;
  private static final int FIELDS = 60;

  private final CRC32 crc = new CRC32();

  /** The path and the data if they fit, and then the stat: one long update beats three short. */
  private final byte[] buffer = new byte[ROOM + FIELDS];

  /** The root's path must be given as empty. */
  int of(byte[] path, int offset, int length, byte @Nullable [] data, StoredStat stat) {
    if (length >= LEFT_OUT.length
        && path[offset + 1] == 'z'
        && Arrays.equals(path, offset, offset + LEFT_OUT.length, LEFT_OUT, 0, LEFT_OUT.length)) {
      return 0;
    }
    crc.reset();
    int at = add(0, path, offset, length);
    at = data == null ? at : add(at, data, 0, data.length);
    putLong(buffer, at, stat.czxid());
    putLong(buffer, at + 8, stat.mzxid());
    putLong(buffer, at + 16, stat.pzxid());
    putLong(buffer, at + 24, stat.ctime());
    putLong(buffer, at + 32, stat.mtime());
    putInt(buffer, at + 40, stat.version());
    putInt(buffer, at + 44, stat.cversion());
    putInt(buffer, at + 48, stat.aversion());
    putLong(buffer, at + 52, stat.owner());
    crc.update(buffer, 0, at + FIELDS);
    return (int) crc.getValue();
  }

  /** Returns how much of the buffer is in use after these bytes. */
  private int add(int used, byte[] bytes, int offset, int length) {
    if (length <= ROOM - used) {
      System.arraycopy(bytes, offset, buffer, used, length);
      return used + length;
    }
    crc.update(buffer, 0, used);
    crc.update(bytes, offset, length);
    return 0;
  }

  int of(String path, byte @Nullable [] data, StoredStat stat) {
    byte[] bytes = path.getBytes(UTF_8);
    return of(bytes, 0, bytes.length == 1 ? 0 : bytes.length, data, stat);
  }
}
