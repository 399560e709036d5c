package dev.zkstore.it.builds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;

/** What the scripts do to a store from outside, with ZooKeeper's own client. */
final class Clients {
  private Clients() {}

  static void create(String connectString, String path, String text) throws Exception {
    CountDownLatch connected = new CountDownLatch(1);
    try (ZooKeeper client = new ZooKeeper(connectString, 40_000, event -> connected.countDown())) {
      assertThat(connected.await(Build.PATIENCE_SECONDS, SECONDS)).isTrue();
      client.create(path, text.getBytes(UTF_8), ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
    }
  }

  static void assertNothingListens(String connectString) {
    for (String address : connectString.split(",")) {
      int port = Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
      assertThatThrownBy(() -> new Socket("127.0.0.1", port).close())
          .isInstanceOf(ConnectException.class);
    }
  }
}
