package dev.zkstore.internal.disk.log;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a running server's logs as they grow and roll. It needs no closing. */
public final class LogFollower {
  private final Path folder;
  private final long afterZxid;
  private final Consumer<String> warnings;
  private @Nullable LogReader reader;
  private long last = -1;

  /**
   * Whether the current log's tail was examined. That reads all its padding, so it is done once.
   */
  private boolean examined;

  /** Follows the logs in a folder, which need not exist yet, from the txn after a zxid. */
  public LogFollower(Path folder, long afterZxid, Consumer<String> warnings) {
    this.folder = folder;
    this.afterZxid = afterZxid;
    this.warnings = warnings;
  }

  /**
   * The next record, or null if it has not been written yet.
   *
   * @throws ZkStoreException at damage
   */
  public @Nullable LogRecord poll() {
    for (LogReader at = advance(); at != null; at = advance()) {
      if (at.zxid() > afterZxid) {
        long before = last < 0 && afterZxid > 0 ? afterZxid : last;
        if (before >= 0 && !Zxids.follows(before, at.zxid()) && !at.isRepeatedError(before)) {
          warnings.accept(at.outOfSequence(before));
        }
        last = at.zxid();
        return at.record();
      }
    }
    return null;
  }

  private @Nullable LogReader advance() {
    while (true) {
      LogReader current = reader;
      if (current != null && current.nextIfWritten()) {
        return current;
      }
      // A log is complete before the next is begun, so list first and then take a last look.
      DataFile later = later(current);
      if (current != null) {
        if ((later != null || !examined) && current.next()) {
          return current;
        } else if (current.ending().isDamage()) {
          throw new ZkStoreException(current.ending().message());
        } else if (later != null && !current.ending().isClean()) {
          warnings.accept(current.ending().message());
        }
        examined = true;
      }
      if (later == null) {
        return null;
      }
      reader = new LogReader(later, afterZxid);
      examined = false;
    }
  }

  private @Nullable DataFile later(@Nullable LogReader current) {
    List<DataFile> logs = DataFiles.in(folder).logsAfter(current == null ? afterZxid : -1);
    for (DataFile log : logs) {
      if (current == null || log.zxid() > current.file().zxid()) {
        return log;
      }
    }
    return null;
  }
}
