package dev.zkstore.internal.engine.external;

import dev.zkstore.Ensemble;
import dev.zkstore.StoreClock;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.Faults;
import dev.zkstore.fault.Firing;
import dev.zkstore.internal.client.Client;
import dev.zkstore.internal.client.ConnectString;
import dev.zkstore.internal.client.Credentials;
import dev.zkstore.internal.client.TreeReader;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.engine.OutsideWrite;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.model.Log;
import dev.zkstore.model.Session;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Watch;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A store that is a fresh chroot on somebody else's server. It writes nowhere else there. */
public final class ExternalStore implements ZkStore {
  /** The one setting: digest credentials, as {@code user:password}, for the store's own session. */
  public static final String CREDENTIALS = "external.digest";

  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final int READ_ATTEMPTS = 20;
  private static final String USE_ANOTHER = "Use the embedded or the apache engine";

  private final ConnectString target;
  private final Credentials credentials;
  private final @Nullable Path directory;
  private final List<Path> seedFiles;
  private final boolean holdsEphemerals;
  private final String chroot;
  private final Thread pinger = Threads.daemon("zkstore-external", this::keepSessionAlive);
  private Client client;
  private @Nullable State start;
  private boolean closed;

  private ExternalStore(StoreConfig config, Seeded seeded, String connectString) {
    target = ConnectString.parse(connectString);
    String digest = config.settings().get(CREDENTIALS);
    credentials = digest == null ? Credentials.NONE : Credentials.parse(digest, CREDENTIALS);
    directory = config.keptDir();

    seedFiles = seeded.files();
    ChrootLoader loader = new ChrootLoader(seeded, !credentials.isEmpty());
    holdsEphemerals = loader.hasEphemerals();
    client = Client.connect(target, credentials, TIMEOUT);
    try {
      chroot = loader.createChroot(client, target.chroot());
    } catch (ZkStoreException e) {
      client.close();
      throw e;
    }
    try {
      loader.load(client, chroot);
      TreeReader.Result loaded = read();
      start = loaded.denied().isEmpty() ? loaded.state().withUnknownSessions() : null;
    } catch (RuntimeException e) {
      try (ExternalStore removed = this) {
        throw e;
      }
    }
  }

  public static ZkStore start(StoreConfig config, Seeded seeded, String connectString) {
    refuse(config.port() != 0, "choose its port");
    refuse(config.dataDir() != null, "use a dataDir");
    refuse(!config.faults().isEmpty(), "inject faults");
    refuse(config.fixedClock() != null, "fix the server's clock");
    refuse(config.randomSeed() != null, "take a random seed");
    for (String name : config.settings().keySet()) {
      refuse(!name.equals(CREDENTIALS), "give a running server the setting " + Texts.quote(name));
    }
    ExternalStore store = new ExternalStore(config, seeded, connectString);
    store.pinger.start();
    return store;
  }

  private static void refuse(boolean asked, String feature) {
    if (asked) {
      throw unsupported(feature, USE_ANOTHER);
    }
  }

  static UnsupportedFeatureException unsupported(String feature, String wayOut) {
    return new UnsupportedFeatureException("The external engine cannot " + feature + ". " + wayOut);
  }

  private synchronized void keepSessionAlive() {
    while (!Threads.await(this, () -> closed, client.sessionTimeout().dividedBy(3), "a ping")) {
      try {
        if (client.isOpen()) {
          client.sync();
        }
      } catch (ZkStoreException e) {
        Tell.warning(String.valueOf(e.getMessage()));
      }
    }
  }

  /** A client that has just been heard by the server, which may have restarted since the last. */
  private Client connected() {
    try {
      if (client.isOpen()) {
        client.sync();
      }
    } catch (ZkStoreException e) {
      if (client.isOpen()) {
        throw e;
      }
    }
    if (!client.isOpen()) {
      client = Client.connect(target, credentials, TIMEOUT);
      if (holdsEphemerals && !closed) {
        throw Problems.of(
            "The session that held the seed's ephemeral nodes on %s lost its connection, so they will go. Start a new store",
            target.hosts());
      }
    }
    return client;
  }

  private void checkOpen() {
    if (closed) {
      throw Problems.of("The store is closed, and its chroot %s is gone", chroot);
    }
  }

  private TreeReader.Result read() {
    return new TreeReader(connected(), chroot, path -> true, 0, nodes -> {}).read(ZPaths.ROOT);
  }

  @Override
  public synchronized State tree() {
    checkOpen();
    TreeReader.Result result = read();
    for (int attempt = 1; result.mixed() && attempt < READ_ATTEMPTS; attempt++) {
      result = read();
    }
    if (!result.denied().isEmpty()) {
      throw unreadable(Texts.quote(result.denied().get(0)));
    } else if (result.mixed()) {
      Tell.warning(
          chroot + " changed during every attempt to read it, so tree() mixes several moments");
    }
    // Waiting looks again after this zxid, so it must not be later than any node that was read.
    return result.state().withZxid(result.startZxid()).withUnknownSessions();
  }

  private static UnsupportedFeatureException unreadable(String what) {
    return unsupported(
        "read " + what + ", because of an ACL",
        "Set " + CREDENTIALS + " to a user:password that it allows");
  }

  @Override
  public synchronized Tree startingTree() {
    if (start == null) {
      throw unreadable("all of the seed");
    }
    return start;
  }

  /** The server's zxids count the txns outside the chroot too. */
  @Override
  public boolean awaitZxid(long zxid, Duration timeout) {
    return Threads.poll(() -> lastZxid() >= zxid, timeout, "zxid " + Texts.hex(zxid));
  }

  private synchronized long lastZxid() {
    checkOpen();
    return connected().sync();
  }

  @Override
  public String connectString() {
    return target.hosts() + chroot;
  }

  @Override
  public int port() {
    return target.addresses().get(0).getPort();
  }

  @Override
  public void put(String path, byte[] data) {
    write(OutsideWrite.put(path, data, Integer.MAX_VALUE));
  }

  @Override
  public void delete(String path) {
    write(OutsideWrite.delete(path));
  }

  private synchronized void write(OutsideWrite write) {
    checkOpen();
    try (Client other = Client.connect(target, credentials, TIMEOUT)) {
      write.run(other::call, chroot, this::tree);
    }
  }

  @Override
  public Path snapshot() {
    refuse(directory == null, "write a snapshot for a store that keeps no files");
    State state = tree();
    Path folder = Objects.requireNonNull(directory).resolve(FileNames.VERSION_2);
    Path file = folder.resolve(Snapshots.name(state.zxid()));
    try {
      Disk.real().with(Privacy.of(seedFiles, folder)).createDirectory(folder);
    } catch (IOException e) {
      throw Problems.of("Cannot create %s: %s", folder, e);
    }
    Snapshots.write(state, OutputFile.at(file).from(seedFiles), "");
    return file;
  }

  @Override
  public Optional<Path> directory() {
    return Optional.ofNullable(directory);
  }

  @Override
  public List<Firing> firedFaults() {
    return List.of();
  }

  @Override
  public Log log() {
    throw unsupported("read the server's log", USE_ANOTHER);
  }

  @Override
  public List<Session> sessions() {
    throw unsupported("list the server's sessions", USE_ANOTHER);
  }

  @Override
  public List<Watch> watches() {
    throw unsupported("list the server's watches", USE_ANOTHER);
  }

  @Override
  public int securePort() {
    throw unsupported("speak TLS", USE_ANOTHER);
  }

  @Override
  public void stop() {
    throw unsupported("stop the server", USE_ANOTHER);
  }

  @Override
  public void restart() {
    throw unsupported("restart the server", USE_ANOTHER);
  }

  @Override
  public void reset() {
    throw unsupported("reset, since it cannot end other sessions", "Use a store for each test");
  }

  @Override
  public StoreClock clock() {
    throw unsupported("move the server's clock", "Use the embedded engine");
  }

  @Override
  public Faults faults() {
    throw unsupported("inject faults", USE_ANOTHER);
  }

  @Override
  public Ensemble ensemble() {
    throw unsupported("control the server's members", "Use the apache engine");
  }

  @Override
  public void close() {
    // A test that timed out closes its store on an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try {
      removeChroot();
    } finally {
      Threads.awaitEnd(pinger);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private synchronized void removeChroot() {
    if (closed) {
      return;
    }
    closed = true;
    notifyAll();
    try (Client last = connected()) {
      ChrootRemover.remove(last, chroot);
    } catch (ZkStoreException e) {
      throw new ZkStoreException(
          "The chroot " + chroot + " is left on " + target.hosts() + ". " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return "external store at " + connectString();
  }
}
