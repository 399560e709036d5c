package dev.zkstore.internal.disk.store;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.log.LogView;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * The logs that a store has written since its start or a reset. Views read them through this
 * object, on any thread, and so keep finding them when a reset moves their folder.
 */
final class WrittenLogs {
  private final State start;
  private final List<DataFile> logs = new ArrayList<>();
  private volatile @Nullable Path movedTo;
  private volatile long committed;

  WrittenLogs(State start) {
    this.start = start;
    this.committed = start.zxid();
  }

  State start() {
    return start;
  }

  long committed() {
    return committed;
  }

  void committed(long zxid) {
    committed = zxid;
  }

  synchronized void add(Path file, long firstZxid) {
    logs.add(new Movable(file, firstZxid));
  }

  synchronized DataFiles files() {
    return new DataFiles(List.of(), logs);
  }

  Log view(long upToZxid) {
    long upTo = Math.min(upToZxid, committed);
    return new LogView(files(), start.zxid(), upTo, warning -> {});
  }

  /** Runs a step that puts the logs in another folder, while no view is reading them. */
  synchronized <T> T move(Path to, IOFunction<Path, T> step) throws IOException {
    T result = step.apply(to);
    movedTo = to;
    return result;
  }

  private final class Movable extends DataFile {
    Movable(Path file, long zxid) {
      super(file, zxid);
    }

    @Override
    public Path path() {
      Path folder = movedTo;
      return folder == null ? super.path() : folder.resolve(super.path().getFileName());
    }

    @Override
    public Extent read(long position, byte[] buffer) {
      synchronized (WrittenLogs.this) {
        return super.read(position, buffer);
      }
    }
  }
}
