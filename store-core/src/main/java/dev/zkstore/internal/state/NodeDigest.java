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

  private final CRC32 crc = new CRC32();
  private final byte[] fields = new byte[60];

  /** The root's path must be given as empty. */
  int of(byte[] path, int offset, int length, byte @Nullable [] data, StoredStat stat) {
    if (length >= LEFT_OUT.length
        && path[offset + 1] == 'z'
        && Arrays.equals(path, offset, offset + LEFT_OUT.length, LEFT_OUT, 0, LEFT_OUT.length)) {
      return 0;
    }
    putLong(fields, 0, stat.czxid());
    putLong(fields, 8, stat.mzxid());
    putLong(fields, 16, stat.pzxid());
    putLong(fields, 24, stat.ctime());
    putLong(fields, 32, stat.mtime());
    putInt(fields, 40, stat.version());
    putInt(fields, 44, stat.cversion());
    putInt(fields, 48, stat.aversion());
    putLong(fields, 52, stat.owner());
    crc.reset();
    crc.update(path, offset, length);
    if (data != null) {
      crc.update(data, 0, data.length);
    }
    crc.update(fields, 0, fields.length);
    return (int) crc.getValue();
  }

  int of(String path, byte @Nullable [] data, StoredStat stat) {
    byte[] bytes = path.getBytes(UTF_8);
    return of(bytes, 0, bytes.length == 1 ? 0 : bytes.length, data, stat);
  }
}
