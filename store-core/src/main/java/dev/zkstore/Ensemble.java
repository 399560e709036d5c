package dev.zkstore;

import java.time.Duration;
import java.util.List;

/** The servers of a store on {@link Engine#apache()}. Users do not implement this interface. */
public interface Ensemble {
  /** All members, running or not, by id. */
  List<Member> members();

  /**
   * Waits until a quorum serves, and returns its leader. A lone server is its own leader.
   *
   * @throws dev.zkstore.model.ZkStoreException if the time runs out first
   */
  Member awaitLeader(Duration timeout);

  /** One real ZooKeeper server. */
  interface Member {
    /** Its server id, from 1. */
    int id();

    /** The address of this member alone. */
    String connectString();

    /** Whether its process is alive. */
    boolean isRunning();

    /** Asks its process to end, and waits until it has. */
    void stop();

    /** Ends its process at once, as {@code kill -9} does. */
    void kill();

    /** Starts it again on its own files and ports, stopping it first if need be. */
    void restart();
  }
}
