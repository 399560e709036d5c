package dev.zkstore.it.clients;

import static dev.zkstore.it.clients.Rivals.COUNT;
import static dev.zkstore.it.clients.Rivals.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.zkstore.it.support.Await;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.curator.RetryPolicy;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.atomic.AtomicValue;
import org.apache.curator.framework.recipes.atomic.CachedAtomicInteger;
import org.apache.curator.framework.recipes.atomic.CachedAtomicLong;
import org.apache.curator.framework.recipes.atomic.DistributedAtomicInteger;
import org.apache.curator.framework.recipes.atomic.DistributedAtomicLong;
import org.apache.curator.framework.recipes.atomic.PromotedToLock;
import org.apache.curator.framework.recipes.cache.ChildData;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.NodeCache;
import org.apache.curator.framework.recipes.cache.PathChildrenCache;
import org.apache.curator.framework.recipes.cache.TreeCache;
import org.apache.curator.framework.recipes.nodes.GroupMember;
import org.apache.curator.framework.recipes.nodes.PersistentEphemeralNode;
import org.apache.curator.framework.recipes.nodes.PersistentNode;
import org.apache.curator.framework.recipes.nodes.PersistentTtlNode;
import org.apache.curator.framework.recipes.shared.SharedCount;
import org.apache.curator.framework.recipes.shared.VersionedValue;
import org.apache.curator.framework.recipes.watch.PersistentWatcher;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.x.async.AsyncCuratorFramework;
import org.apache.curator.x.async.AsyncStage;
import org.apache.curator.x.async.WatchMode;
import org.apache.curator.x.discovery.ServiceCache;
import org.apache.curator.x.discovery.ServiceDiscovery;
import org.apache.curator.x.discovery.ServiceDiscoveryBuilder;
import org.apache.curator.x.discovery.ServiceInstance;
import org.apache.curator.x.discovery.ServiceType;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Curator's counters, caches and nodes, its service discovery and its asynchronous API. */
@SuppressWarnings("deprecation") // Applications still use the deprecated recipes.
class CuratorSharedStateTest {
  private static final int ROUNDS = 10;
  private static final byte[] DATA = {1};

  @AutoClose private final Rivals rivals = new Rivals();

  static Stream<Named<Rivals.Work<Callable<AtomicValue<? extends Number>>>>> counters() {
    RetryPolicy often = new RetryNTimes(10_000, 1);
    PromotedToLock lock = PromotedToLock.builder().lockPath("/lock").retryPolicy(often).build();
    RetryPolicy never = new RetryNTimes(0, 0);
    return Stream.of(
        named("long", c -> new DistributedAtomicLong(c, "/n", often)::increment),
        named("locking int", c -> new DistributedAtomicInteger(c, "/n", never, lock)::increment),
        named(
            "cached long",
            c -> new CachedAtomicLong(new DistributedAtomicLong(c, "/n", often), 5)::next),
        named(
            "cached int",
            c -> new CachedAtomicInteger(new DistributedAtomicInteger(c, "/n", often), 5)::next));
  }

  @ParameterizedTest
  @Execution(CONCURRENT)
  @MethodSource("counters")
  void counterGivesEachNumberOnce(Rivals.Work<Callable<AtomicValue<? extends Number>>> recipe)
      throws Exception {
    Set<Integer> numbers = ConcurrentHashMap.newKeySet();
    aroundARestart(
        client -> {
          Callable<AtomicValue<? extends Number>> counter = recipe.run(client);
          for (int round = 0; round < ROUNDS; round++) {
            AtomicValue<? extends Number> value = counter.call();
            assertThat(value.succeeded()).isTrue();
            numbers.add(value.postValue().intValue());
          }
          return null;
        });
    assertThat(numbers).hasSize(2 * COUNT * ROUNDS).allMatch(n -> n <= 2 * COUNT * ROUNDS);
  }

  @Test
  @Execution(CONCURRENT)
  void sharedCountReachesEveryClient() throws Exception {
    Map<CuratorFramework, SharedCount> counts = new ConcurrentHashMap<>();
    rivals.all(client -> counts.put(client, rivals.own(new SharedCount(client, "/count", 0))));
    for (SharedCount count : counts.values()) {
      count.start();
    }
    aroundARestart(
        client -> {
          for (int done = 0; done < ROUNDS; ) {
            VersionedValue<Integer> seen = counts.get(client).getVersionedValue();
            done += counts.get(client).trySetCount(seen, seen.getValue() + 1) ? 1 : 0;
          }
          return null;
        });
    for (SharedCount count : counts.values()) {
      Await.value("the count", count::getCount, value -> value == 2 * COUNT * ROUNDS);
    }
  }

  @Test
  @Execution(CONCURRENT)
  void cachesConvergeOnWhatAllClientsWrote() throws Exception {
    CuratorFramework reader = rivals.client(0);
    reader.create().creatingParentsIfNeeded().forPath("/c/shared");
    CuratorCache cache = rivals.own(CuratorCache.build(reader, "/c"));
    TreeCache tree = rivals.own(new TreeCache(rivals.client(1), "/c"));
    PathChildrenCache children = rivals.own(new PathChildrenCache(rivals.client(2), "/c", true));
    NodeCache node = rivals.own(new NodeCache(reader, "/c/shared"));
    cache.start();
    tree.start();
    children.start();
    node.start();
    aroundARestart(
        client -> {
          for (byte round = 0; round < ROUNDS; round++) {
            String path =
                client.create().withMode(CreateMode.PERSISTENT_SEQUENTIAL).forPath("/c/n");
            client.setData().forPath(path, new byte[] {round});
            client.setData().forPath("/c/shared", new byte[] {round});
            if (round % 2 == 0) {
              client.delete().forPath(path);
            }
          }
          return null;
        });
    List<ChildData> truth = new ArrayList<>();
    for (String name : reader.getChildren().forPath("/c")) {
      Stat stat = new Stat();
      byte[] data = reader.getData().storingStatIn(stat).forPath("/c/" + name);
      truth.add(new ChildData("/c/" + name, stat, data));
    }
    assertThat(truth).hasSize(1 + COUNT * ROUNDS);
    Set<ChildData> all = Set.copyOf(truth);
    Await.value(
        "CuratorCache",
        () -> cache.stream().filter(n -> !n.getPath().equals("/c")).collect(Collectors.toSet()),
        all::equals);
    Await.value("TreeCache", () -> Set.copyOf(tree.getCurrentChildren("/c").values()), all::equals);
    Await.value("PathChildrenCache", () -> Set.copyOf(children.getCurrentData()), all::equals);
    Await.value("NodeCache", node::getCurrentData, all::contains);
  }

  @Test
  @Execution(CONCURRENT)
  void persistentWatcherHearsOfEveryCreation() throws Exception {
    rivals.client(0).create().forPath("/w");
    Set<String> heard = ConcurrentHashMap.newKeySet();
    Set<String> made = ConcurrentHashMap.newKeySet();
    CountDownLatch set = new CountDownLatch(1);
    PersistentWatcher watcher = rivals.own(new PersistentWatcher(rivals.client(0), "/w", true));
    watcher.getListenable().addListener(event -> heard.add(String.valueOf(event.getPath())));
    watcher.getResetListenable().addListener(set::countDown);
    watcher.start();
    assertThat(set.await(PATIENCE, SECONDS)).isTrue();
    aroundARestart(
        client -> {
          // Once this is answered, the watcher's connection has set its watches again.
          rivals.client(0).checkExists().forPath("/w");
          return made.add(client.create().withMode(CreateMode.EPHEMERAL_SEQUENTIAL).forPath("/w/"));
        });
    assertThat(made).hasSize(2 * COUNT);
    Await.until("all of " + made, () -> heard.containsAll(made));
  }

  @Test
  @Execution(CONCURRENT)
  void persistentNodesComeBackWhenARivalDeletesThem() throws Exception {
    PersistentNode node =
        new PersistentNode(rivals.client(0), CreateMode.EPHEMERAL, true, "/p/new", DATA);
    PersistentEphemeralNode old =
        new PersistentEphemeralNode(
            rivals.client(1), PersistentEphemeralNode.Mode.EPHEMERAL, "/p/old", DATA);
    for (PersistentNode each : List.of(node, old)) {
      rivals.own(each).start();
      assertThat(each.waitForInitialCreate(PATIENCE, SECONDS)).isTrue();
    }
    rivals.restart();
    for (PersistentNode each : List.of(node, old)) {
      rivals.client(2).delete().forPath(each.getActualPath());
      rivals.awaitChildren("/p", 2);
    }
  }

  @Test
  @Execution(CONCURRENT)
  void ttlNodeIsKeptAliveUntilItsOwnerStops() throws Exception {
    CuratorFramework rival = rivals.client(1);
    // The TTL outlasts the client's pause before it reconnects.
    try (PersistentTtlNode node = new PersistentTtlNode(rivals.client(0), "/ttl", 6000, DATA)) {
      node.start();
      assertThat(node.waitForInitialCreate(PATIENCE, SECONDS)).isTrue();
      rivals.restart();
      Await.value(
          "a touch", () -> rival.checkExists().forPath("/ttl/touch").getVersion(), v -> v > 0);
      assertThat(rival.getData().forPath("/ttl")).isEqualTo(DATA);
    }
    Await.until("the node to go", () -> rival.checkExists().forPath("/ttl") == null);
  }

  @Test
  @Execution(CONCURRENT)
  void groupSeesMembersComeAndGo() throws Exception {
    List<GroupMember> members = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      members.add(rivals.own(new GroupMember(rivals.client(i), "/group", "m" + i)));
      members.get(i).start();
    }
    Callable<Set<String>> seen = () -> members.get(0).getCurrentMembers().keySet();
    Await.value("all members", seen, Set.of("m0", "m1", "m2")::equals);
    rivals.restart();
    members.get(1).close();
    Await.value("one to leave", seen, Set.of("m0", "m2")::equals);
  }

  @Test
  @Execution(CONCURRENT)
  void discoverySeesInstancesComeAndGo() throws Exception {
    List<ServiceInstance<Void>> instances = new ArrayList<>();
    List<ServiceDiscovery<Void>> registries = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      ServiceInstance<Void> instance =
          new ServiceInstance<>(
              "web", "i" + i, "127.0.0.1", 80, null, null, 0, ServiceType.DYNAMIC, null);
      instances.add(instance);
      registries.add(
          ServiceDiscoveryBuilder.builder(Void.class)
              .client(rivals.client(i))
              .basePath("/services")
              .thisInstance(instance)
              .build());
      rivals.own(registries.get(i)).start();
    }
    ServiceCache<Void> cache = registries.get(0).serviceCacheBuilder().name("web").build();
    rivals.own(cache).start();
    Callable<Set<String>> seen =
        () -> cache.getInstances().stream().map(ServiceInstance::getId).collect(Collectors.toSet());
    Await.value("all instances", seen, Set.of("i0", "i1", "i2")::equals);
    rivals.restart();
    registries.get(1).unregisterService(instances.get(1));
    Await.value("one to leave", seen, Set.of("i0", "i2")::equals);
  }

  @Test
  @Execution(CONCURRENT)
  void asyncWatchFiresOnATransactionAfterARestart() throws Exception {
    AsyncCuratorFramework watcher = AsyncCuratorFramework.wrap(rivals.client(0));
    AsyncCuratorFramework writer = AsyncCuratorFramework.wrap(rivals.client(1));
    AsyncStage<Stat> absent =
        watcher.with(WatchMode.successOnly).watched().checkExists().forPath("/a/b");
    assertThat(absent.toCompletableFuture().get(PATIENCE, SECONDS)).isNull();
    rivals.restart();
    writer
        .transaction()
        .forOperations(
            Arrays.asList(
                writer.transactionOp().create().forPath("/a"),
                writer.transactionOp().create().forPath("/a/b", DATA)));
    assertThat(
            absent
                .event()
                .thenCompose(event -> watcher.getData().forPath(event.getPath()))
                .toCompletableFuture()
                .get(PATIENCE, SECONDS))
        .isEqualTo(DATA);
  }

  private void aroundARestart(Rivals.Work<?> work) throws Exception {
    rivals.all(work);
    rivals.restart();
    rivals.all(work);
  }
}
