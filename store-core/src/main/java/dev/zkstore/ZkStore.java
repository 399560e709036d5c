package dev.zkstore;

import dev.zkstore.fault.Fault;
import dev.zkstore.fault.Faults;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Watch;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.seed.Seed;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/**
 * A running store that ZooKeeper clients connect to.
 *
 * <pre>{@code
 * try (ZkStore store = ZkStore.builder().seed(Path.of("prod.snapshot")).start()) {
 *   runMyService(store.connectString());
 *   assertEquals("on", store.tree().get("/flags/beta").text());
 * }
 * }</pre>
 *
 * <p>Failures are {@link ZkStoreException}s. What the chosen {@link Engine} cannot do throws {@link
 * UnsupportedFeatureException}. Users do not implement this interface.
 */
public interface ZkStore extends History, AutoCloseable {
  /**
   * Begins to describe a store. The builder reads no system property but {@code
   * zkstore.quickClients}.
   */
  static Builder builder() {
    return new StoreBuilder();
  }

  /** What to give a ZooKeeper client, such as {@code 127.0.0.1:41273}. */
  String connectString();

  /** The port that clients connect to; the first member's in an ensemble. */
  int port();

  /**
   * The port that speaks TLS.
   *
   * @throws ZkStoreException unless the setting {@code secureClientPort} was given
   */
  int securePort();

  /** The watches that are set and can still fire. */
  List<Watch> watches();

  /**
   * Waits until the txn with this zxid, or a later one, is committed.
   *
   * @return false if the time ran out first
   */
  boolean awaitZxid(long zxid, Duration timeout);

  /**
   * Waits until the latest tree meets a condition, looking again after each commit.
   *
   * @return the tree that met it
   * @throws ZkStoreException if the time runs out first
   */
  default Tree await(Predicate<Tree> condition, Duration timeout) {
    long start = System.nanoTime();
    while (true) {
      Tree tree = tree();
      if (condition.test(tree)) {
        return tree;
      }
      Duration left = timeout.minusNanos(System.nanoTime() - start);
      if (left.isNegative() || !awaitZxid(tree.zxid() + 1, left)) {
        throw Problems.of(
            "The condition did not hold within %s; the store has a %s",
            Durations.format(timeout), tree);
      }
    }
  }

  /**
   * Sets a node's data as someone else would, creating it and any parents that it lacks. That is
   * logged and fires watches like any write, in a session of its own. No ACL stops it, and no fault
   * rule, sweep, explorer or trace sees it.
   *
   * @throws ZkStoreException if the store is stopped or read-only, or ZooKeeper would refuse it
   */
  void put(String path, byte[] data);

  /** Like {@link #put(String, byte[])}, with text in UTF-8. */
  default void put(String path, String text) {
    put(path, text.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Deletes a node and all below it as someone else would, like {@link #put(String, byte[])}.
   *
   * @throws ZkStoreException if there is no such node, or as {@code put} does
   */
  void delete(String path);

  /** Writes a snapshot of the latest tree and returns its file. */
  Path snapshot();

  /** Drops all connections and refuses new ones. The tree and the sessions stay. */
  void stop();

  /** Serves again on the same port, stopping first if need be. Sessions get a full timeout. */
  void restart();

  /**
   * Returns to the seed, on the same port. All sessions expire, all fault rules are removed, the
   * files so far are moved aside, and {@link #log()} begins again. Zxids never go back.
   */
  void reset();

  /** The server's time, which a test can move. */
  StoreClock clock();

  /** The failures that a test can cause. */
  Faults faults();

  /** The members of a real ensemble. Only {@link Engine#apache()} has them. */
  Ensemble ensemble();

  /**
   * Stops for good and frees the port. Closing twice is harmless.
   *
   * @throws ZkStoreException if the store had failed, as on a full disk, or its files cannot be
   *     finished
   */
  @Override
  void close();

  /**
   * Describes a store. One builder can start many stores. Users do not implement this interface.
   */
  interface Builder {
    /**
     * Adds a seed: a file or folder in any supported form. Seeds are laid over each other in order.
     */
    Builder seed(Path source);

    /** Adds a seed in the text form of {@link Seed#parse}, such as {@code classpath:app.yaml}. */
    Builder seed(String source);

    /** Adds a seed with options. */
    Builder seed(Seed seed);

    /** Adds one persistent node with this text, and any parents that it lacks, as a seed. */
    Builder node(String path, String text);

    /** The port to listen on. The default, 0, takes a free one. */
    Builder port(int port);

    /**
     * Where to keep the files. If it holds data, it is reopened as ZooKeeper would reopen it, and
     * seeds are an error. Without it the files are temporary.
     */
    Builder dataDir(Path directory);

    /**
     * Gives a setting under ZooKeeper's name for it, with or without the prefix {@code zookeeper.}.
     * An unknown one makes {@link #start()} fail and suggest the nearest.
     */
    Builder set(String name, String value);

    /** Adds a fault rule that is in force from the start. */
    Builder fault(Fault fault);

    /** Adds a fault rule in the text form of {@link Fault#parse}. */
    Builder fault(String fault);

    /** Starts with the clock paused at this instant, so that only a test moves it. */
    Builder fixedClock(Instant instant);

    /**
     * Derives session ids and the points at which the log rolls from this number. With a fixed
     * clock as well, the same requests in the same order give byte-identical files.
     */
    Builder randomSeed(long seed);

    /** What serves the clients. The default is {@link Engine#embedded()}. */
    Builder engine(Engine engine);

    /** Which pauses ZooKeeper's Java client leaves out while it is a client of this store. */
    Builder quickClients(QuickClients value);

    /**
     * Starts the store, and returns once a client can connect.
     *
     * @throws ZkStoreException naming the seed, setting or port at fault; nothing is left behind
     */
    ZkStore start();
  }
}
