package dev.zkstore.internal.engine.embedded;

import dev.zkstore.Ensemble;
import dev.zkstore.StoreClock;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.config.AuthSettings;
import dev.zkstore.internal.config.NetSettings;
import dev.zkstore.internal.config.ServiceSettings;
import dev.zkstore.internal.config.SettingsReader;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.engine.DiskSettings;
import dev.zkstore.internal.engine.GatedStore;
import dev.zkstore.internal.engine.OutsideWrite;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.service.Service;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.traffic.Gate;
import dev.zkstore.internal.traffic.Ports;
import dev.zkstore.model.Log;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Watch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** A store on zkstore's own engine. */
public final class EmbeddedStore extends GatedStore {
  private final boolean reopened;
  private final StoreFiles files;
  private final Committer committer;
  private final Service service;
  private final EmbeddedServer server;
  private final Gate gate;
  private final State seed;

  /** All that can be refused is checked before a port is bound, and that before a file is made. */
  public EmbeddedStore(StoreConfig config, Seeded seeded, Disk disk) {
    SettingsReader reader = new SettingsReader(config.settings());
    NetSettings net = NetSettings.read(reader, config.port());
    ServiceSettings settings = ServiceSettings.read(reader);
    AuthSettings auth = AuthSettings.read(reader, net.tls() != null);
    DiskSettings diskSettings = DiskSettings.read(reader, config);
    reader.finish();
    reopened = diskSettings.reopens();

    Tls tls = net.tls() == null ? null : new Tls(net.tls());
    Ports ports = Ports.bind(net.addresses());
    StoreFiles opened = null;
    try {
      opened = diskSettings.open(disk, seeded.start());
      files = opened;
      seed = files.startingState();

      committer = new Committer(files, diskSettings, config.dataDir() != null);
      ServerClock clock = new ServerClock(config.fixedClock());
      long firstSession = firstSessionId(config, clock.epoch(), seed);
      service = new Service(settings, auth, seed, committer, firstSession, seeded.keptSessions());
      server = new EmbeddedServer(net, tls, ports, service, committer, clock);
      if (!reopened) {
        service.markSeeded();
      }
      gate = new Gate(ports, server, net.maxFrame(), diskSettings.directory());
      gate.start(config.faults());
    } catch (RuntimeException | Error e) {
      ports.close();
      if (opened != null) {
        opened.abort();
      }
      throw e;
    }
  }

  /**
   * Server id 1, then 40 bits of clock or chance, then a counter. Every session takes a zxid, so
   * counting on from the last zxid avoids the ids in earlier files even under a fixed clock.
   */
  private static long firstSessionId(StoreConfig config, long epochMillis, State start) {
    long bits =
        config.randomSeed() == null ? epochMillis : new Random(config.randomSeed()).nextLong();
    return 1L << 56 | (((bits << 16) + start.zxid()) & ((1L << 56) - 1));
  }

  @Override
  public String connectString() {
    return gate.ports.connectString(0);
  }

  @Override
  public Gate gate() {
    return gate;
  }

  @Override
  protected int tlsPort() {
    return server.ports.port(EmbeddedServer.SECURE_PORT);
  }

  @Override
  public Tree startingTree() {
    return files.startingState();
  }

  @Override
  public Log log() {
    return files.log(committer.commits.latest().zxid());
  }

  @Override
  public List<Watch> watches() {
    return gate.call(service::watches);
  }

  @Override
  public boolean awaitZxid(long zxid, Duration timeout) {
    return committer.commits.await(zxid, timeout);
  }

  @Override
  protected void write(OutsideWrite write) {
    gate.execute(() -> server.write(write));
  }

  @Override
  public Path snapshot() {
    return gate.call(() -> files.snapshot(service.state()));
  }

  @Override
  public void stop() {
    gate.execute(
        () -> {
          server.stop();
          gate.closeAll();
        });
  }

  @Override
  public void restart() {
    gate.execute(() -> boot(committer.reboot()));
  }

  private void boot(State state) {
    gate.closeAll();
    server.serve(state);
  }

  @Override
  public void reset() {
    gate.execute(
        () -> {
          State start = afterReset(seed, reopened, service.state().zxid());
          committer.reset(start);

          boot(start);
          service.markSeeded();
          gate.clear();
        });
  }

  @Override
  public StoreClock clock() {
    return new EmbeddedClock(gate, server);
  }

  @Override
  public Ensemble ensemble() {
    throw new UnsupportedFeatureException(
        "zkstore's own engine is one server and has no ensemble. Use engine=apache with members=3");
  }

  @Override
  public void close() {
    gate.close();
  }

  @Override
  public String toString() {
    return "zkstore at " + connectString();
  }
}
