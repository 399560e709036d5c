package dev.zkstore.it.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.ZkStore;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.AfterEach;

/** Starts stores and raw sessions, and closes them after each test. */
abstract class StoreTestBase {
  static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");
  static final int TIMEOUT = 30_000;
  static final int EPHEMERAL = 1;
  static final int SEQUENTIAL = 2;

  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  record Peer(RawClient client, RawClient.Session session) {
    long id() {
      return session.id();
    }

    void create(String path, int flags) {
      assertThat(client.create(path, null, flags).err()).isZero();
    }

    /** A round trip, after which the server has seen all that was sent before. */
    void ping() {
      assertThat(client.call(Op.PING, new Out()).err()).isZero();
    }
  }

  /** With a fixed clock, so that a slow machine expires nothing. */
  static ZkStore.Builder builder() {
    return ZkStore.builder().fixedClock(NOON);
  }

  ZkStore start(ZkStore.Builder builder) {
    return closeLater(builder.start());
  }

  RawClient connect(ZkStore store) {
    return closeLater(RawClient.connect(store.port()));
  }

  Peer session(ZkStore store) {
    RawClient client = connect(store);
    return new Peer(client, client.open(TIMEOUT));
  }

  Peer reattach(ZkStore store, Peer old) {
    RawClient client = connect(store);
    return new Peer(client, client.attach(old.session()));
  }

  static Out create(String path, int flags) {
    return new Out()
        .string(path)
        .buffer(null)
        .i32(1)
        .i32(31)
        .string("world")
        .string("anyone")
        .i32(flags);
  }

  static Out read(String path, boolean watch) {
    return new Out().string(path).bool(watch);
  }

  static Out multiOfCreates(String... paths) {
    Out multi = new Out();
    for (String path : paths) {
      multi.i32(Op.CREATE).bool(false).i32(-1).raw(create(path, 0).bytes());
    }
    return multi.i32(-1).bool(true).i32(-1);
  }

  private <T extends AutoCloseable> T closeLater(T resource) {
    open.push(resource);
    return resource;
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable resource : open) {
      resource.close();
    }
  }
}
