package dev.zkstore.it.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.CreateMode.PERSISTENT_SEQUENTIAL;
import static org.apache.zookeeper.ZooDefs.Ids.CREATOR_ALL_ACL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.Version;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/**
 * Uses all that one release of the Java client offers, and fails at the first surprise. It runs in
 * a JVM with only that release on the class path, so each method keeps to its release's API.
 */
final class VersionProbe implements Watcher {
  private static final byte[] DATA = "é".getBytes(UTF_8);

  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  private final ZooKeeper zk;

  private VersionProbe(String address) throws Exception {
    zk = new ZooKeeper(address, 120_000, this);
  }

  /** Takes the connect string and the release's minor version. */
  public static void main(String[] args) throws Exception {
    System.out.println("client " + Version.getFullVersion());
    int minor = Integer.parseInt(args[1]);
    VersionProbe probe = new VersionProbe(args[0]);
    probe.told("SyncConnected");
    probe.nodes();
    probe.multi();
    probe.acls();
    probe.watches();
    if (minor >= 5) {
      probe.since35();
    }
    if (minor >= 6) {
      probe.since36();
    }
    if (minor >= 7) {
      probe.since37();
    }
    probe.restart(minor >= 6);
    probe.zk.close();
  }

  private void nodes() throws Exception {
    same("/a", zk.create("/a", DATA, OPEN_ACL_UNSAFE, PERSISTENT));
    same("NODEEXISTS", error(() -> zk.create("/a", DATA, OPEN_ACL_UNSAFE, PERSISTENT)));
    same("/a/s0000000000", zk.create("/a/s", null, OPEN_ACL_UNSAFE, PERSISTENT_SEQUENTIAL));
    same(null, zk.getData("/a/s0000000000", false, null));
    zk.create("/mine", DATA, OPEN_ACL_UNSAFE, EPHEMERAL);
    same(zk.getSessionId(), zk.exists("/mine", false).getEphemeralOwner());
    same(
        "NOCHILDRENFOREPHEMERALS",
        error(() -> zk.create("/mine/x", DATA, OPEN_ACL_UNSAFE, PERSISTENT)));
    same("BADVERSION", error(() -> zk.setData("/a", DATA, 7)));
    Stat written = zk.setData("/a", DATA, 0);
    Stat read = new Stat();
    same(List.of("s0000000000"), zk.getChildren("/a", false, read));
    same(written, read);
    same("é", new String(zk.getData("/a", false, null), UTF_8));
    zk.sync("/a", (code, path, context) -> events.add("sync " + code + " " + path), null);
    told("sync 0 /a");
  }

  private void multi() throws Exception {
    Op create = Op.create("/m", DATA, OPEN_ACL_UNSAFE, PERSISTENT);
    List<Integer> codes = new ArrayList<>();
    try {
      zk.multi(List.of(create, Op.check("/a", 9), Op.delete("/m", -1)));
    } catch (KeeperException e) {
      e.getResults().forEach(result -> codes.add(((OpResult.ErrorResult) result).getErr()));
    }
    same(List.of(0, -103, -2), codes);
    List<OpResult> results =
        zk.multi(List.of(create, Op.check("/a", 1), Op.setData("/m", null, 0)));
    same(zk.exists("/m", false), ((OpResult.SetDataResult) results.get(2)).getStat());
  }

  private void acls() throws Exception {
    same("INVALIDACL", error(() -> zk.setACL("/m", CREATOR_ALL_ACL, -1)));
    zk.addAuthInfo("digest", "app:secret".getBytes(UTF_8));
    same(1, zk.setACL("/m", CREATOR_ALL_ACL, 0).getAversion());
    same("digest", zk.getACL("/m", new Stat()).get(0).getId().getScheme());
  }

  private void watches() throws Exception {
    zk.exists("/a/w", true);
    zk.getChildren("/a", true);
    zk.create("/a/w", DATA, OPEN_ACL_UNSAFE, PERSISTENT);
    told("NodeCreated /a/w", "NodeChildrenChanged /a");
    zk.getData("/a/w", true, null);
    zk.delete("/a/w", 0);
    told("NodeDeleted /a/w");
  }

  private void since35() throws Exception {
    Stat stat = new Stat();
    zk.create("/box", DATA, OPEN_ACL_UNSAFE, CreateMode.CONTAINER, stat);
    same(stat, zk.exists("/box", true));
    zk.delete(zk.create("/box/x", DATA, OPEN_ACL_UNSAFE, PERSISTENT, stat), 0);
    told("NodeDeleted /box");
    zk.exists("/brief", true);
    zk.create("/brief", DATA, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_WITH_TTL, stat, 1);
    told("NodeCreated /brief");
    if (zk.getChildren("/", true).contains("brief")) {
      told("NodeChildrenChanged /");
    } else {
      zk.removeAllWatches("/", WatcherType.Children, false);
      told("ChildWatchRemoved /");
    }
    same(0, zk.getConfig(false, stat).length);
    zk.getData("/a", true, null);
    zk.removeAllWatches("/a", WatcherType.Data, false);
    told("DataWatchRemoved /a");
  }

  private void since36() throws Exception {
    same(List.of("/mine"), zk.getEphemerals());
    same(1, zk.getAllChildrenNumber("/a"));
    List<OpResult> results = zk.multi(List.of(Op.getChildren("/a"), Op.getData("/none")));
    same(List.of("s0000000000"), ((OpResult.GetChildrenResult) results.get(0)).getChildren());
    same(-101, ((OpResult.ErrorResult) results.get(1)).getErr());
    zk.addWatch("/deep", AddWatchMode.PERSISTENT_RECURSIVE);
  }

  private void since37() throws Exception {
    TreeSet<String> names = new TreeSet<>();
    zk.whoAmI().forEach(info -> names.add(info.getAuthScheme() + ":" + info.getUser()));
    same("[digest:app, ip:127.0.0.1]", names.toString());
  }

  private void restart(boolean recursiveWatch) throws Exception {
    zk.getData("/m", true, null);
    zk.getChildren("/m", true);
    zk.exists("/m/later", true);
    System.out.println("restart the server");
    told("Disconnected", "SyncConnected");
    same(zk.getSessionId(), zk.exists("/mine", false).getEphemeralOwner());
    zk.setData("/m", DATA, -1);
    zk.create("/m/later", DATA, OPEN_ACL_UNSAFE, PERSISTENT);
    told("NodeDataChanged /m", "NodeCreated /m/later", "NodeChildrenChanged /m");
    if (recursiveWatch) {
      zk.create("/deep", DATA, OPEN_ACL_UNSAFE, PERSISTENT);
      zk.create("/deep/er", DATA, OPEN_ACL_UNSAFE, PERSISTENT);
      told("NodeCreated /deep", "NodeCreated /deep/er");
    }
  }

  @Override
  public void process(WatchedEvent event) {
    events.add(
        event.getPath() == null
            ? event.getState().name()
            : event.getType() + " " + event.getPath());
  }

  private void told(String... expected) throws InterruptedException {
    for (String event : expected) {
      same(event, events.take());
    }
  }

  private static String error(Callable<?> call) throws Exception {
    try {
      return "no error but " + call.call();
    } catch (KeeperException e) {
      return e.code().name();
    }
  }

  private static void same(Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError("Expected " + expected + " but got " + actual);
    }
  }
}
