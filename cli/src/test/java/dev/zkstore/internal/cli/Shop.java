package dev.zkstore.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.CreateMode.PERSISTENT_SEQUENTIAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.ZkStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;

/** A small data directory that a real client wrote. The comments give each txn's zxid. */
final class Shop {
  static final byte[] BINARY = {0x1b, '[', '2', 'J', (byte) 0xff};

  private Shop() {}

  /** Fills the directory, and returns the session that did it. */
  static long write(Path data) throws Exception {
    Instant noon = Instant.parse("2026-03-01T12:00:00Z");
    try (ZkStore store = ZkStore.builder().dataDir(data).fixedClock(noon).start();
        ZooKeeper zk = Served.connect(store.connectString())) { // 1
      zk.create("/shop", null, OPEN_ACL_UNSAFE, PERSISTENT); // 2
      zk.create("/shop/mode", bytes("blue"), OPEN_ACL_UNSAFE, PERSISTENT); // 3
      zk.create("/shop/owner", bytes("größe\u001b[2J"), OPEN_ACL_UNSAFE, EPHEMERAL); // 4
      store.clock().advance(Duration.ofSeconds(10));
      zk.multi( // 5
          List.of(
              Op.check("/shop/mode", 0),
              Op.setData("/shop/mode", bytes("green"), -1),
              Op.create("/shop/job-", BINARY, OPEN_ACL_UNSAFE, PERSISTENT_SEQUENTIAL)));
      zk.create("/shop/job-", bytes("2"), OPEN_ACL_UNSAFE, PERSISTENT_SEQUENTIAL); // 6
      assertThatThrownBy(() -> zk.delete("/shop", -1)).isInstanceOf(KeeperException.class); // 7
      return zk.getSessionId();
    } // 8
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
