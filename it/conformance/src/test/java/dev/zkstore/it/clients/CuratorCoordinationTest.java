package dev.zkstore.it.clients;

import static dev.zkstore.it.clients.JavaClient.next;
import static dev.zkstore.it.clients.Rivals.COUNT;
import static dev.zkstore.it.clients.Rivals.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.zkstore.it.support.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.barriers.DistributedBarrier;
import org.apache.curator.framework.recipes.barriers.DistributedDoubleBarrier;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderSelector;
import org.apache.curator.framework.recipes.leader.LeaderSelectorListenerAdapter;
import org.apache.curator.framework.recipes.locks.InterProcessLock;
import org.apache.curator.framework.recipes.locks.InterProcessMultiLock;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.curator.framework.recipes.locks.InterProcessReadWriteLock;
import org.apache.curator.framework.recipes.locks.InterProcessSemaphore;
import org.apache.curator.framework.recipes.locks.InterProcessSemaphoreMutex;
import org.apache.curator.framework.recipes.locks.InterProcessSemaphoreV2;
import org.apache.curator.framework.recipes.locks.Lease;
import org.apache.curator.framework.recipes.locks.Locker;
import org.apache.curator.framework.recipes.locks.Revoker;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Curator's locks, elections and barriers. */
@SuppressWarnings("deprecation") // Applications still use the deprecated recipes.
class CuratorCoordinationTest {
  private static final int ROUNDS = 10;

  @AutoClose private final Rivals rivals = new Rivals();

  static Stream<Named<Function<CuratorFramework, InterProcessLock>>> locks() {
    return Stream.of(
        named("mutex", client -> new InterProcessMutex(client, "/lock")),
        named("semaphore mutex", client -> new InterProcessSemaphoreMutex(client, "/lock")),
        named("write lock", client -> new InterProcessReadWriteLock(client, "/lock").writeLock()),
        named("multi lock", client -> new InterProcessMultiLock(client, List.of("/a", "/b"))));
  }

  @ParameterizedTest
  @Execution(CONCURRENT)
  @MethodSource("locks")
  void lockLosesNoUpdate(Function<CuratorFramework, InterProcessLock> recipe) throws Exception {
    rivals.client(0).create().forPath("/count", new byte[] {0});
    rivals.all(
        client -> {
          InterProcessLock lock = recipe.apply(client);
          for (int round = 0; round < ROUNDS; round++) {
            try (Locker held = new Locker(lock, PATIENCE, SECONDS)) {
              byte[] count = client.getData().forPath("/count");
              if (count[0]++ == ROUNDS) {
                rivals.restart();
              }
              client.setData().forPath("/count", count);
            }
          }
          return null;
        });
    assertThat(rivals.client(0).getData().forPath("/count")).containsExactly(COUNT * ROUNDS);
  }

  @Test
  @Execution(CONCURRENT)
  void writerWaitsForBothReaders() throws Exception {
    List<InterProcessReadWriteLock> locks =
        rivals.all(client -> new InterProcessReadWriteLock(client, "/rw"));
    locks.get(0).readLock().acquire();
    locks.get(1).readLock().acquire();
    Future<Boolean> writer = rivals.fork(() -> locks.get(2).writeLock().acquire(PATIENCE, SECONDS));
    rivals.awaitChildren("/rw", 3);
    locks.get(0).readLock().release();
    rivals.restart();
    assertThat(writer).isNotDone();
    locks.get(1).readLock().release();
    assertThat(writer.get()).isTrue();
  }

  @Test
  @Execution(CONCURRENT)
  void holderHearsOfARevocation() throws Exception {
    BlockingQueue<InterProcessMutex> asked = new LinkedBlockingQueue<>();
    InterProcessMutex lock = new InterProcessMutex(rivals.client(0), "/lock");
    lock.makeRevocable(asked::add);
    lock.acquire();
    rivals.restart();
    Revoker.attemptRevoke(rivals.client(1), lock.getParticipantNodes().iterator().next());
    assertThat(next(asked)).isSameAs(lock);
  }

  @ParameterizedTest
  @Execution(CONCURRENT)
  @ValueSource(ints = {1, 2})
  void semaphoreOfTwoKeepsTheThirdWaiting(int generation) throws Exception {
    Rivals.Work<Lease> acquire =
        client ->
            generation == 1
                ? new InterProcessSemaphore(client, "/pool/leases", 2).acquire()
                : new InterProcessSemaphoreV2(client, "/pool", 2).acquire();
    Lease first = acquire.run(rivals.client(0));
    acquire.run(rivals.client(1));
    Future<Lease> third = rivals.fork(() -> acquire.run(rivals.client(2)));
    rivals.awaitChildren("/pool/leases", 3);
    rivals.restart();
    assertThat(third).isNotDone();
    first.close();
    assertThat(third.get(PATIENCE, SECONDS)).isNotNull();
  }

  @Test
  @Execution(CONCURRENT)
  void latchKeepsItsLeaderAndThenPassesOn() throws Exception {
    List<LeaderLatch> latches = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      latches.add(new LeaderLatch(rivals.client(i), "/latch", "rival" + i));
      latches.get(i).start();
      rivals.awaitChildren("/latch", i + 1);
    }
    assertThat(latches.get(0).await(PATIENCE, SECONDS)).isTrue();
    rivals.restart();
    for (LeaderLatch latch : latches) {
      assertThat(latch.await(PATIENCE, SECONDS)).isTrue();
      assertThat(latches).filteredOn(LeaderLatch::hasLeadership).containsExactly(latch);
      assertThat(latch.getLeader().getId()).isEqualTo(latch.getId());
      latch.close();
    }
    Await.until(
        "the container to go", () -> rivals.client(0).checkExists().forPath("/latch") == null);
  }

  @Test
  @Execution(CONCURRENT)
  void selectorReplacesALeaderThatLostItsConnection() throws Exception {
    BlockingQueue<CuratorFramework> leaders = new LinkedBlockingQueue<>();
    CountDownLatch resign = new CountDownLatch(1);
    LeaderSelectorListenerAdapter listener =
        new LeaderSelectorListenerAdapter() {
          @Override
          public void takeLeadership(CuratorFramework client) throws InterruptedException {
            leaders.add(client);
            resign.await();
          }
        };
    rivals.all(
        client -> {
          LeaderSelector selector = rivals.own(new LeaderSelector(client, "/selector", listener));
          selector.autoRequeue();
          selector.start();
          return null;
        });
    next(leaders);
    rivals.awaitChildren("/selector", COUNT);
    assertThat(leaders).isEmpty();
    rivals.restart();
    next(leaders);
    resign.countDown();
    Await.until("each to lead", () -> leaders.stream().distinct().count() == COUNT);
  }

  @Test
  @Execution(CONCURRENT)
  void barrierHoldsAllUntilItIsRemoved() throws Exception {
    DistributedBarrier barrier = new DistributedBarrier(rivals.client(0), "/barrier");
    barrier.setBarrier();
    Rivals.Work<Boolean> wait =
        client -> new DistributedBarrier(client, "/barrier").waitOnBarrier(PATIENCE, SECONDS);
    Future<List<Boolean>> passed = rivals.fork(() -> rivals.all(wait));
    rivals.restart();
    assertThat(passed).isNotDone();
    barrier.removeBarrier();
    assertThat(passed.get()).containsExactly(true, true, true);
  }

  /** A reconnection can end a wait in this recipe early, so the restart comes between them. */
  @Test
  @Execution(CONCURRENT)
  void doubleBarrierIsEnteredAndLeftTogether() throws Exception {
    AtomicInteger arrived = new AtomicInteger();
    AtomicInteger finished = new AtomicInteger();
    CyclicBarrier inside = new CyclicBarrier(COUNT, rivals::restart);
    rivals.all(
        client -> {
          DistributedDoubleBarrier barrier = new DistributedDoubleBarrier(client, "/work", COUNT);
          arrived.incrementAndGet();
          assertThat(barrier.enter(PATIENCE, SECONDS)).isTrue();
          assertThat(arrived).hasValue(COUNT);
          inside.await(PATIENCE, SECONDS);
          finished.incrementAndGet();
          assertThat(barrier.leave(PATIENCE, SECONDS)).isTrue();
          assertThat(finished).hasValue(COUNT);
          return null;
        });
  }
}
