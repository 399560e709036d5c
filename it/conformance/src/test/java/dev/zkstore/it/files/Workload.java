package dev.zkstore.it.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.it.clients.JavaClient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooDefs.Perms;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.data.Stat;

/** Random writes of every kind, failing ones too, from two sessions of the real Java client. */
final class Workload implements AutoCloseable {
  /** Every node grants this user everything. */
  static final byte[] LOGIN = "app:secret".getBytes(UTF_8);

  private static final List<String> NAMES = List.of("a", "b", "c", "dd", "é", "節点", "two words");
  private static final List<List<ACL>> ACLS =
      List.of(
          Ids.OPEN_ACL_UNSAFE,
          Ids.CREATOR_ALL_ACL,
          Arrays.asList(
              new ACL(Perms.READ, new Id("ip", "10.0.0.0/8")), new ACL(Perms.ALL, Ids.AUTH_IDS)));

  private final String address;
  private final Random random;
  private final List<CreateMode> modes;
  private final List<JavaClient> clients = new ArrayList<>();
  private final List<String> paths = new ArrayList<>();
  private final Set<KeeperException.Code> errors = new TreeSet<>();

  /** Without {@code extendedTypes} it makes no container or TTL node, which 3.4 cannot read. */
  Workload(String address, long seed, boolean extendedTypes) throws Exception {
    this.address = address;
    random = new Random(seed);
    modes =
        Arrays.stream(CreateMode.values())
            .filter(mode -> extendedTypes || !(mode.isContainer() || mode.isTTL()))
            .toList();
    clients.add(connect());
    clients.add(connect());
    paths.add(clients.get(0).create("/work", "", CreateMode.PERSISTENT));
  }

  private JavaClient connect() throws Exception {
    JavaClient client = JavaClient.connect(address);
    client.zk.addAuthInfo("digest", LOGIN);
    return client;
  }

  void run(int requests) throws InterruptedException {
    for (int i = 0; i < requests; i++) {
      try {
        write(pick(clients).zk);
      } catch (KeeperException e) {
        errors.add(e.code());
      }
    }
  }

  /** Closes one session, with its ephemeral nodes, and opens another. */
  void replaceASession() throws Exception {
    clients.remove(0).close();
    clients.add(connect());
  }

  Set<KeeperException.Code> errors() {
    return errors;
  }

  private void write(ZooKeeper zk) throws KeeperException, InterruptedException {
    switch (random.nextInt(10)) {
      case 0, 1, 2, 3 -> {
        CreateMode mode = pick(modes);
        Stat stat = random.nextBoolean() ? new Stat() : null;
        paths.add(
            stat == null && !mode.isTTL()
                ? zk.create(child(), data(), pick(ACLS), mode)
                : zk.create(child(), data(), pick(ACLS), mode, stat, ttl(mode)));
      }
      case 4, 5 -> zk.setData(pick(paths), data(), version());
      case 6 -> zk.setACL(pick(paths), pick(ACLS), version());
      case 7 -> zk.delete(pick(paths), version());
      default -> {
        List<Op> ops = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
          ops.add(op());
        }
        for (OpResult result : zk.multi(ops)) {
          if (result instanceof OpResult.CreateResult created) {
            paths.add(created.getPath());
          }
        }
      }
    }
  }

  private Op op() {
    CreateMode mode = pick(modes);
    return switch (random.nextInt(5)) {
      case 0 -> Op.check(pick(paths), version());
      case 1 -> Op.setData(pick(paths), data(), version());
      case 2 -> Op.delete(pick(paths), version());
      default -> Op.create(child(), data(), pick(ACLS), mode, ttl(mode));
    };
  }

  private String child() {
    return (random.nextInt(8) == 0 ? "" : pick(paths)) + "/" + pick(NAMES);
  }

  private byte[] data() {
    if (random.nextInt(8) == 0) {
      return null;
    }
    byte[] data = new byte[random.nextInt(100) == 0 ? 20_000 : random.nextInt(20)];
    random.nextBytes(data);
    return data;
  }

  private long ttl(CreateMode mode) {
    return mode.isTTL() ? pick(List.of(1_000L, 86_400_000L)) : -1;
  }

  private int version() {
    return random.nextInt(4) == 0 ? random.nextInt(2) : -1;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public void close() throws InterruptedException {
    for (JavaClient client : clients) {
      client.close();
    }
  }
}
