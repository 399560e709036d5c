package dev.zkstore.internal.disk.log;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every valid record of several logs. It passes over all else, and tells the caller to judge. */
public final class LogChain {
  private final Iterator<DataFile> logs;
  private final long decodeAfter;
  private final List<LogEnding> passed = new ArrayList<>();
  private @Nullable LogReader reader;
  private long before = -1;
  private long zxid = -1;

  public LogChain(List<DataFile> logs, long decodeAfter) {
    this.logs = logs.iterator();
    this.decodeAfter = decodeAfter;
  }

  public boolean next() {
    passed.clear();
    before = zxid;
    while (reader != null || logs.hasNext()) {
      if (reader == null) {
        reader = new LogReader(logs.next(), decodeAfter);
      }
      if (reader.next()) {
        zxid = reader.zxid();
        return true;
      }
      LogEnding end = reader.ending();
      if (!end.isClean()) {
        passed.add(new LogEnding(end.kind(), end.file(), end.offset(), before, end.problem()));
      }
      if (!reader.skipDamage()) {
        reader = null;
      }
    }
    return false;
  }

  /** The reader that stands on the current record. */
  public LogReader reader() {
    return Objects.requireNonNull(reader);
  }

  /** What the last {@link #next()} passed over, whether or not it found a record. */
  public List<LogEnding> passed() {
    return passed;
  }

  public boolean passedDamage() {
    return !passed.isEmpty() && passed.stream().anyMatch(LogEnding::isDamage);
  }

  public long zxid() {
    return zxid;
  }

  /** The zxid of the record before the current one, or -1. */
  public long before() {
    return before;
  }

  /**
   * Whether the current record leaves a gap after a zxid or is out of order. None does after -1.
   */
  public boolean breaksAfter(long last, DataFiles files) {
    return last >= 0 && !files.follows(last, zxid) && !reader().isRepeatedError(last);
  }
}
