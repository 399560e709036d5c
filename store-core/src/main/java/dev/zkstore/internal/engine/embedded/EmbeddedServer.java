package dev.zkstore.internal.engine.embedded;

import dev.zkstore.internal.config.NetSettings;
import dev.zkstore.internal.engine.OutsideWrite;
import dev.zkstore.internal.service.Operator;
import dev.zkstore.internal.service.Service;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.traffic.Backend;
import dev.zkstore.internal.traffic.Connection;
import dev.zkstore.internal.traffic.FarSide;
import dev.zkstore.internal.traffic.Ports;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The service with its files and its clock, behind the gate. Only the gate's thread uses it. */
final class EmbeddedServer implements Backend {
  /** The index of the port that speaks TLS. */
  static final int SECURE_PORT = 1;

  private static final int MAX_BATCH = 1000;

  final NetSettings settings;
  final @Nullable Tls tls;
  final Ports ports;
  final Service service;
  final Committer storage;
  final ServerClock clock;
  Counters traffic = new Counters();
  final Set<ServedConnection> connections = new LinkedHashSet<>();
  private final Map<InetAddress, Integer> perAddress = new HashMap<>();
  private @Nullable FourLetterWords words;
  private boolean serving = true;
  private long turnStart;

  EmbeddedServer(
      NetSettings settings,
      @Nullable Tls tls,
      Ports ports,
      Service service,
      Committer storage,
      ServerClock clock) {
    this.settings = settings;
    this.tls = tls;
    this.ports = ports;
    this.service = service;
    this.storage = storage;
    this.clock = clock;
    wake();
    serve(service.state());
  }

  @Override
  public @Nullable FarSide attach(Connection connection, int port) {
    InetAddress address = connection.peer().getAddress();
    int fromThere = perAddress.getOrDefault(address, 0);
    if (reached(fromThere, settings.maxPerAddress())
        || reached(connections.size(), settings.maxConnections())) {
      return null;
    } else if (port == SECURE_PORT && tls != null) {
      connection.setTransport(tls.over(connection.transport().channel, ByteBuffer.allocate(0)));
    }
    ServedConnection served = new ServedConnection(connection, this);
    connections.add(served);
    perAddress.put(address, fromThere + 1);
    return served;
  }

  private static boolean reached(int count, int limit) {
    return limit > 0 && count >= limit;
  }

  void forget(ServedConnection served) {
    connections.remove(served);
    InetAddress address = served.peer.getAddress();
    perAddress.put(address, perAddress.getOrDefault(address, 1) - 1);
  }

  FourLetterWords words() {
    if (words == null) {
      words = new FourLetterWords(this);
    }
    return words;
  }

  long millisOfTurn() {
    return (System.nanoTime() - turnStart) / 1_000_000;
  }

  @Override
  public long time() {
    return clock.epoch();
  }

  @Override
  public long zxid() {
    return service.state().zxid();
  }

  @Override
  public Tree tree() {
    return storage.commits.latest();
  }

  @Override
  public Set<Long> sessions() {
    return service.timeLeft().keySet();
  }

  @Override
  public void wake() {
    turnStart = System.nanoTime();
    clock.update();
    service.setTime(clock.epoch(), clock.monotonic());
  }

  @Override
  public long millisUntilDue() {
    long now = clock.monotonic();
    long due = Math.min(storage.purgeIfDue(now), serving ? service.nextDue() : Long.MAX_VALUE);
    return due <= now ? 0 : clock.isPaused() ? Long.MAX_VALUE : due - now;
  }

  @Override
  public void runDue() {
    if (serving) {
      service.runDue();
    }
  }

  @Override
  public boolean isBatchFull() {
    return storage.uncommitted() >= MAX_BATCH;
  }

  @Override
  public void commit() {
    storage.commit();
  }

  @Override
  public void expire(long session) {
    service.expire(session);
  }

  @Override
  public void crash(boolean dropUncommitted) {
    serve(storage.recover(dropUncommitted));
  }

  @Override
  public void setReadOnly(boolean value) {
    service.setReadOnly(value);
  }

  @Override
  public void reap() {
    service.reap();
  }

  @Override
  public void close(@Nullable ZkStoreException failure) {
    storage.close(failure);
  }

  void write(OutsideWrite write) {
    if (!serving || service.isReadOnly()) {
      throw write.failure("the store is " + (serving ? "read-only" : "stopped"));
    }
    try (Operator operator = new Operator(service)) {
      write.run(operator::call, ZPaths.ROOT, service::state);
    }
  }

  /** Refuses new connections, and does nothing as time passes. */
  void stop() {
    serving = false;
    ports.pause();
  }

  /** Serves this state as a server that has just booted. All clients must be gone. */
  void serve(State state) {
    service.restart(state);
    ports.listen();
    serving = true;
  }

  /** Moves the clock. */
  void advance(long millis) {
    if (serving) {
      service.advance(millis);
    }
    clock.advance(millis);
    wake();
    storage.commit();
    storage.purgeIfDue(clock.monotonic());
  }
}
