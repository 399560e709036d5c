package dev.zkstore.it.clients;

import static dev.zkstore.it.clients.JavaClient.next;
import static dev.zkstore.it.clients.Rivals.COUNT;
import static dev.zkstore.it.clients.Rivals.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.zkstore.it.support.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.queue.DistributedDelayQueue;
import org.apache.curator.framework.recipes.queue.DistributedIdQueue;
import org.apache.curator.framework.recipes.queue.DistributedPriorityQueue;
import org.apache.curator.framework.recipes.queue.DistributedQueue;
import org.apache.curator.framework.recipes.queue.QueueBase;
import org.apache.curator.framework.recipes.queue.QueueBuilder;
import org.apache.curator.framework.recipes.queue.QueueConsumer;
import org.apache.curator.framework.recipes.queue.QueueSerializer;
import org.apache.curator.framework.recipes.queue.QueueSharder;
import org.apache.curator.framework.recipes.queue.QueueSharderPolicies;
import org.apache.curator.framework.recipes.queue.SimpleDistributedQueue;
import org.apache.curator.framework.state.ConnectionState;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Curator's queues. A put whose reply is lost is repeated, so restarts come between puts. */
class CuratorQueuesTest implements QueueConsumer<Integer>, QueueSerializer<Integer> {
  private static final int EACH = 8;

  @AutoClose private final Rivals rivals = new Rivals();
  private final BlockingQueue<Integer> consumed = new LinkedBlockingQueue<>();

  private interface Put<Q> {
    void put(Q queue, int item) throws Exception;
  }

  @Test
  @Execution(CONCURRENT)
  void queueDeliversEachItemOnce() throws Exception {
    exchange(client -> started(builder(client, "/q").buildQueue()), DistributedQueue::put);
  }

  @Test
  @Execution(CONCURRENT)
  void lockedQueueDeliversEachItemOnce() throws Exception {
    exchange(
        client -> started(builder(client, "/q").lockPath("/locks").buildQueue()),
        DistributedQueue::put);
  }

  @Test
  @Execution(CONCURRENT)
  void idQueueDeliversEachItemOnce() throws Exception {
    this.<DistributedIdQueue<Integer>>exchange(
        client -> started(builder(client, "/q").buildIdQueue()),
        (queue, item) -> queue.put(item, "id" + item));
  }

  @Test
  @Execution(CONCURRENT)
  void priorityQueueDeliversEachItemOnce() throws Exception {
    this.<DistributedPriorityQueue<Integer>>exchange(
        client -> started(builder(client, "/q").buildPriorityQueue(0)),
        (queue, item) -> queue.put(item, item % 3));
  }

  @Test
  @Execution(CONCURRENT)
  void delayQueueDeliversEachItemOnce() throws Exception {
    this.<DistributedDelayQueue<Integer>>exchange(
        client -> started(builder(client, "/q").buildDelayQueue()),
        (queue, item) -> queue.put(item, System.currentTimeMillis() + item));
  }

  @Test
  @Execution(CONCURRENT)
  void shardedQueueDeliversEachItemOnce() throws Exception {
    QueueSharderPolicies policies = QueueSharderPolicies.builder().thresholdCheckMs(100).build();
    exchange(
        client -> {
          QueueSharder<Integer, DistributedQueue<Integer>> sharder =
              new QueueSharder<>(
                  client, (c, path) -> builder(c, path).buildQueue(), "/q", "/leader", policies);
          rivals.own(sharder).start();
          return sharder;
        },
        (sharder, item) -> sharder.getQueue().put(item));
  }

  @Test
  @Execution(CONCURRENT)
  void simpleQueueWakesEachWaitingTaker() throws Exception {
    SimpleDistributedQueue queue = new SimpleDistributedQueue(rivals.client(0), "/q");
    // The queue's folder is a container, which must not be reaped under the takers.
    rivals.client(0).create().forPath("/q");
    Rivals.Work<Integer> take =
        client -> deserialize(new SimpleDistributedQueue(client, "/q").poll(PATIENCE, SECONDS));
    Future<List<Integer>> taken = rivals.fork(() -> rivals.all(take));
    rivals.restart();
    for (int item = 0; item < COUNT; item++) {
      queue.offer(serialize(item));
    }
    assertThat(taken.get()).containsExactlyInAnyOrder(0, 1, 2);
  }

  /** All clients produce and consume at once, before a restart and after it. */
  private <Q> void exchange(Rivals.Work<Q> open, Put<Q> put) throws Exception {
    List<Q> queues = rivals.all(open);
    AtomicInteger items = new AtomicInteger();
    List<Integer> received = new ArrayList<>();
    for (int half = 0; half < 2; half++) {
      AtomicInteger producers = new AtomicInteger();
      rivals.all(
          client -> {
            Q queue = queues.get(producers.getAndIncrement());
            for (int i = 0; i < EACH; i++) {
              put.put(queue, items.getAndIncrement());
            }
            return null;
          });
      while (received.size() < items.get()) {
        received.add(next(consumed));
      }
      if (half == 0) {
        Await.until("the consumers to finish", this::noItemIsLocked);
        rivals.restart();
      }
    }
    assertThat(received)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 2 * COUNT * EACH).boxed().toList());
    assertThat(consumed).isEmpty();
  }

  private boolean noItemIsLocked() throws Exception {
    var locks = rivals.client(0).checkExists().forPath("/locks");
    return locks == null || locks.getNumChildren() == 0;
  }

  private QueueBuilder<Integer> builder(CuratorFramework client, String path) {
    return QueueBuilder.builder(client, this, this, path).putInBackground(false);
  }

  private <Q extends QueueBase<Integer>> Q started(Q queue) throws Exception {
    rivals.own(queue).start();
    return queue;
  }

  @Override
  public void consumeMessage(Integer item) {
    consumed.add(item);
  }

  @Override
  public void stateChanged(CuratorFramework client, ConnectionState state) {}

  @Override
  public byte[] serialize(Integer item) {
    return item.toString().getBytes(UTF_8);
  }

  @Override
  public Integer deserialize(byte[] bytes) {
    return Integer.valueOf(new String(bytes, UTF_8));
  }
}
