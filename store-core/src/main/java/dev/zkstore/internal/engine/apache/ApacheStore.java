package dev.zkstore.internal.engine.apache;

import dev.zkstore.Engine;
import dev.zkstore.Ensemble;
import dev.zkstore.StoreClock;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.client.Client;
import dev.zkstore.internal.config.SettingsReader;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.engine.DiskSettings;
import dev.zkstore.internal.engine.GatedStore;
import dev.zkstore.internal.engine.OutsideWrite;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.traffic.Gate;
import dev.zkstore.internal.traffic.Ports;
import dev.zkstore.model.Log;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Watch;
import dev.zkstore.trace.Trace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A store on real Apache ZooKeeper servers. */
public final class ApacheStore extends GatedStore {
  private final StoreConfig config;
  private final MemberSettings settings;
  private final DiskSettings disk;
  private final Set<Long> keptSessions;
  private final State seed;
  private final Relay relay;
  private final Committed committed;
  private final Cluster cluster;
  private final ApacheEnsemble ensemble;
  private final Gate gate;
  private boolean closed;

  /** Returns once every member serves. What can be refused is, before anything is forked. */
  public static ZkStore start(
      StoreConfig config, Seeded seeded, Disk output, Engine.Apache engine) {
    if (config.fixedClock() != null) {
      throw RealClock.refusal("fix");
    } else if (config.randomSeed() != null) {
      throw new UnsupportedFeatureException(
          "The apache engine cannot take a random seed: a real server picks its own session ids");
    }
    List<Runnable> undo = new ArrayList<>();
    try {
      return new ApacheStore(config, seeded, output, engine, undo);
    } catch (RuntimeException | Error e) {
      failuresOf(undo).forEach(e::addSuppressed);
      throw e;
    }
  }

  /** Puts a step at the front of {@code undo} for each thing that it takes. */
  private ApacheStore(
      StoreConfig config, Seeded seeded, Disk output, Engine.Apache engine, List<Runnable> undo) {
    this.config = config;
    settings = new MemberSettings(config, engine);
    config.faults().forEach(fault -> Relay.check(fault, settings.allowsTls()));
    disk = DiskSettings.read(new SettingsReader(config.settings()), config);

    keptSessions = seeded.keptSessions();

    List<Integer> ids = IntStream.rangeClosed(1, engine.members()).boxed().toList();
    Ports ports = Ports.bind(ids.stream().map(settings::clientAddress).toList());
    undo.add(0, ports::close);

    StoreFiles files = disk.open(output, SeedFit.withTtlsRestarted(seeded.start()));
    undo.add(0, files::abort);
    seed = files.startingState();
    List<MemberFiles> folders =
        ids.stream().map(id -> new MemberFiles(files.directory(), id, disk.options())).toList();
    if (config.keptDir() == null) {
      folders.forEach(folder -> undo.add(0, folder::delete));
    }
    cluster = Cluster.serving(SeedFit.withSessionsKept(seed, keptSessions), folders, settings);
    undo.add(0, cluster::close);

    committed = new Committed(files, folders.stream().map(MemberFiles::data).toList());
    undo.add(0, committed::abandon);
    relay = new Relay(ports, cluster, committed, settings.allowsTls());
    gate = new Gate(ports, relay, settings.maxFrame(), disk.directory());
    undo.add(0, gate::close);
    committed.follow(this::checkHealth, disk.purgeIntervalMillis());
    gate.start(config.faults());
    ensemble = new ApacheEnsemble(cluster, gate);
    ensemble.startAll();
  }

  private void checkHealth() {
    cluster.checkHealth();
    gate.checkHealth();
  }

  @Override
  public String connectString() {
    return ensemble.connectString();
  }

  @Override
  public Gate gate() {
    return gate;
  }

  @Override
  protected int tlsPort() {
    return cluster.securePort();
  }

  @Override
  public Tree startingTree() {
    return committed.startingState();
  }

  @Override
  public Log log() {
    return committed.log();
  }

  @Override
  public List<Watch> watches() {
    requireReadableTraffic("list watches");
    return gate.call(relay::watches);
  }

  @Override
  public Trace trace() {
    requireReadableTraffic("keep a trace");
    return gate.trace();
  }

  private void requireReadableTraffic(String what) {
    if (settings.allowsTls()) {
      throw new UnsupportedFeatureException(
          "The apache engine cannot %s while TLS is on: the relay cannot read such clients"
              .formatted(what));
    }
  }

  @Override
  public boolean awaitZxid(long zxid, Duration timeout) {
    return committed.await(zxid, timeout);
  }

  @Override
  protected void write(OutsideWrite write) {
    if (!cluster.quorumRuns()) {
      throw write.failure(
          cluster.running().isEmpty() ? "the store is stopped" : "no quorum of members runs");
    }
    try (Client client =
        Client.connect(cluster.connectString(), settings.operator(), Cluster.DEADLINE)) {
      write.run(client::call, ZPaths.ROOT, committed::latest);
    }
  }

  @Override
  public Path snapshot() {
    return committed.snapshot();
  }

  @Override
  public synchronized void stop() {
    ensemble.stopAll();
  }

  @Override
  public synchronized void restart() {
    ensemble.stopAll();
    ensemble.startAll();
  }

  @Override
  public synchronized void reset() {
    // A history that cannot be followed is refused while the members still run.
    committed.latest();
    ensemble.stopAll();
    gate.execute(gate::clear);
    committed.reset(
        last -> {
          State first = disk.reopens() ? seed : SeedFit.withTtlsRestarted(seed);
          State fresh = afterReset(first, disk.reopens(), last.zxid());
          cluster.writeData(SeedFit.withSessionsKept(fresh, keptSessions), true);
          return fresh;
        });
    ensemble.startAll();
  }

  @Override
  public StoreClock clock() {
    return new RealClock();
  }

  @Override
  public Ensemble ensemble() {
    return ensemble;
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    List<RuntimeException> failures =
        failuresOf(
            List.of(
                this::checkHealth,
                gate::abandon,
                cluster::close,
                gate::close,
                () -> committed.close(config.dataDir() != null)));
    if (!failures.isEmpty()) {
      failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
      throw failures.get(0);
    }
  }

  /** Runs every step, whatever befalls the others. */
  private static List<RuntimeException> failuresOf(List<Runnable> steps) {
    List<RuntimeException> failures = new ArrayList<>();
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (RuntimeException e) {
        failures.add(e);
      }
    }
    return failures;
  }

  @Override
  public String toString() {
    return "Apache ZooKeeper at " + connectString();
  }
}
