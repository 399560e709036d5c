package dev.zkstore.it.apache;

import dev.zkstore.it.support.Await;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;

/** Clients and requests that these tests share. */
final class Clients {
  static final Duration PATIENCE = Await.DEADLINE;
  static final int LONG_SESSION = 600_000;
  static final int PERSISTENT = 0;
  static final int EPHEMERAL = 1;

  private Clients() {}

  static CuratorFramework curator(String connectString) throws InterruptedException {
    CuratorFramework client =
        CuratorFrameworkFactory.newClient(connectString, 120_000, 60_000, new RetryNTimes(100, 50));
    client.start();
    if (!client.blockUntilConnected((int) PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      client.close();
      throw new AssertionError("No connection to " + connectString);
    }
    return client;
  }

  /** Sends a create and does not wait for its reply. */
  static void sendCreate(RawClient client, int xid, String path) {
    Out body = new Out().string(path).buffer(new byte[0]);
    body.i32(1).i32(31).string("world").string("anyone").i32(PERSISTENT);
    client.send(xid, Op.CREATE, body.bytes());
  }

  static RawClient.Reply watch(RawClient client, int opcode, String path) {
    return client.call(opcode, new Out().string(path).bool(true));
  }

  static int port(String connectString) {
    return Integer.parseInt(connectString.substring(connectString.lastIndexOf(':') + 1));
  }
}
