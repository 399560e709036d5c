package dev.zkstore.internal.engine.remote;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.traffic.Entrance;
import dev.zkstore.model.Log;
import dev.zkstore.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A store that another process hosts. Abstract methods run there, and default ones here. Closing it
 * only disconnects, and that is all that an observer of its entrance hears of.
 */
public interface RemoteStore extends ZkStore, HostCalls, Entrance.Keeper {
  /** Connects to the store that keeps its files in this directory. */
  static RemoteStore connect(Path directory) {
    return find(directory)
        .orElseThrow(
            () ->
                Problems.of(
                    "No store is running in %s. Bind the goal zkstore:start with that <id> and run this test under Failsafe (mvn verify), or type mvn zkstore:start first",
                    directory));
  }

  /** Connects, unless there is no token in this directory or its store has ended. */
  static Optional<RemoteStore> find(Path directory) {
    Optional<ControlFile> address = ControlFile.read(directory);
    try {
      return address.isEmpty()
          ? Optional.empty()
          : Optional.of(new ControlClient(directory, address.get()).store());
    } catch (IOException stale) {
      return Optional.empty();
    }
  }

  @Override
  default Entrance entrance() {
    return this;
  }

  @Override
  default Log log() {
    List<Long> range = logRange();
    return new RemoteLog(this, range.get(0), range.get(1));
  }

  @Override
  default Trace trace() {
    return hostsTrace();
  }
}
