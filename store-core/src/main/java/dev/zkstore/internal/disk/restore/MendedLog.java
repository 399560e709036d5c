package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.internal.disk.log.LogEnding;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.model.Txn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A log that reads as if its damaged records had the checksums of what they now hold, provided that
 * they still parse and have the zxid that is due. The file is not changed.
 */
final class MendedLog extends DataFile {
  /** A txn that may not be the one that was written. */
  record Doubt(Txn txn, LogEnding damage) {
    String message() {
      return "In doubt: the txn %s. It is kept as it reads now, despite %s"
          .formatted(txn, damage.message());
    }
  }

  private final DataFile damaged;
  private final NavigableMap<Long, Long> checksums = new TreeMap<>();
  private final List<Doubt> doubts = new ArrayList<>();

  MendedLog(DataFile damaged) {
    super(damaged.path(), damaged.zxid(), damaged.toString());
    this.damaged = damaged;
    LogReader reader = new LogReader(this, -1);
    while (doubts.size() < Verifier.MAX_FINDINGS
        && (reader.next() || mend(reader) || reader.skipDamage())) {
      // Each step moves the reader on.
    }
  }

  List<Doubt> doubts() {
    return doubts;
  }

  /** Whether the reader has got past the record at which it stopped. */
  private boolean mend(LogReader reader) {
    LogEnding damage = reader.ending();
    if (damage.kind() != LogEnding.Kind.BAD_CHECKSUM
        && damage.kind() != LogEnding.Kind.BAD_LAST_RECORD) {
      return false;
    }
    checksums.put(damage.offset(), reader.actualChecksum());
    boolean parses = reader.next();
    long before = damage.lastZxid();
    if (parses && (before < 0 ? reader.zxid() == zxid() : Zxids.follows(before, reader.zxid()))) {
      doubts.add(new Doubt(reader.txn(), damage));
    } else {
      checksums.remove(damage.offset());
    }
    return parses;
  }

  @Override
  public Extent read(long position, byte[] buffer) {
    Extent extent = damaged.read(position, buffer);
    long end = position + extent.filled();
    byte[] bytes = new byte[Long.BYTES];
    for (Map.Entry<Long, Long> sum :
        checksums.subMap(position - bytes.length + 1, end).entrySet()) {
      JuteOut.putLong(bytes, 0, sum.getValue());
      long from = Math.max(position, sum.getKey());
      long to = Math.min(end, sum.getKey() + bytes.length);
      System.arraycopy(
          bytes, (int) (from - sum.getKey()), buffer, (int) (from - position), (int) (to - from));
    }
    return extent;
  }
}
