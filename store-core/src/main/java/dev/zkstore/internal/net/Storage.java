package dev.zkstore.internal.net;

import dev.zkstore.internal.service.TxnSink;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the server needs of a store's files. A failure is a {@code ZkStoreException}, and final. */
public interface Storage extends TxnSink {
  /** How many txns were appended since the last commit. */
  int uncommitted();

  /** Makes the appended txns durable, and visible to the test. */
  void commit();

  /** Reads the files again as after a crash, perhaps without the uncommitted txns. */
  State recover(boolean dropUncommitted);

  /** Purges if it is time to, and returns when to call again, in monotonic milliseconds. */
  long purgeIfDue(long now);

  Path snapshotDirectory();

  Path logDirectory();

  /** Finishes the files. After a failure it writes no final snapshot. */
  void close(@Nullable ZkStoreException failure);
}
