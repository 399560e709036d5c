package dev.zkstore.it.contract;

import dev.zkstore.Engine;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.internal.engine.GatedStore;
import dev.zkstore.internal.traffic.Gate;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One store for all tests of an engine, as a real one is slow to start. Each has its own paths. */
final class Stage
    implements BeforeAllCallback, AfterEachCallback, AfterAllCallback, ParameterResolver {
  static final int LONG_SESSION = 600_000;
  static final int PERSISTENT = 0;
  static final int EPHEMERAL = 1;
  static final int SEQUENTIAL = 2;

  /** A connection, and the answer to its handshake. */
  record Actor(RawClient client, RawClient.Session session) {
    long id() {
      return session.id();
    }

    int create(String path, int flags) {
      return client.create(path, null, flags).err();
    }

    /** Does not wait for the reply. */
    void sendCreate(int xid, String path) {
      client.send(xid, Op.CREATE, creation(path).bytes());
    }

    RawClient.Reply ask(int opcode, String path, boolean watch) {
      return client.call(opcode, new Out().string(path).bool(watch));
    }

    RawClient.Reply read() {
      return client.read();
    }
  }

  ZkStore store;
  private final Engine engine;
  private final List<RawClient> clients = new ArrayList<>();

  Stage(Engine engine) {
    this.engine = engine;
  }

  static Out creation(String path) {
    return new Out()
        .string(path)
        .buffer(null)
        .i32(1)
        .i32(31)
        .string("world")
        .string("anyone")
        .i32(PERSISTENT);
  }

  static Out multiOfCreates(String... paths) {
    Out multi = new Out();
    for (String path : paths) {
      multi.i32(Op.CREATE).bool(false).i32(-1).raw(creation(path).bytes());
    }
    return multi.i32(-1).bool(true).i32(-1);
  }

  Gate gate() {
    return ((GatedStore) store).gate();
  }

  FaultRule inject(String fault) {
    return store.faults().inject(fault);
  }

  RawClient connect() {
    RawClient client = RawClient.connect(store.port());
    clients.add(client);
    return client;
  }

  Actor session() {
    return session(LONG_SESSION);
  }

  Actor session(int timeout) {
    RawClient client = connect();
    return new Actor(client, client.open(timeout));
  }

  Actor reconnect(Actor old) {
    RawClient client = connect();
    return new Actor(client, client.attach(old.session));
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    store = ZkStore.builder().engine(engine).start();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    clients.forEach(RawClient::close);
    clients.clear();
    gate().execute(() -> gate().setPolicy(null));
    store.faults().rules().stream().filter(rule -> !rule.isRemoved()).forEach(FaultRule::remove);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    store.close();
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Stage.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return this;
  }
}
