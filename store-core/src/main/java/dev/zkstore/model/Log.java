package dev.zkstore.model;

import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Txns in zxid order, up to a fixed zxid. This is a lazy view of log files: it holds no txns and no
 * open file, can be iterated many times, and needs the files to be still there. Iteration throws
 * {@link ZkStoreException} on reaching damage. Users do not implement this interface.
 */
public interface Log extends Iterable<Txn> {
  /** The txns as a lazy stream. */
  default Stream<Txn> stream() {
    return StreamSupport.stream(spliterator(), false);
  }

  /** The changes to nodes, without session records, checks and failed writes. */
  default List<Write> writes() {
    return stream().flatMap(txn -> txn.writes().stream()).toList();
  }
}
