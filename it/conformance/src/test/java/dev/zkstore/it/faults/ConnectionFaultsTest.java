package dev.zkstore.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.zkstore.it.clients.JavaClient;
import dev.zkstore.it.support.RealZooKeeper;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.ZooDefs.Ids;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;

/**
 * Each story runs twice with the same expectations: on zkstore with a fault, and on real ZooKeeper
 * behind a relay. The victim owns {@code /mine}, and both clients watch for {@code /new}.
 */
class ConnectionFaultsTest {
  private static final int LONG = JavaClient.LONG_SESSION;

  @AutoClose
  private final RealZooKeeper real =
      RealZooKeeper.builder()
          .set("tickTime", "500")
          .set("maxSessionTimeout", Integer.toString(LONG))
          .start();

  private interface Plot {
    void play(Network network, JavaClient victim, JavaClient witness) throws Exception;
  }

  private record Story(String name, int sessionTimeout, Plot plot) {}

  private static final List<Story> STORIES =
      List.of(
          new Story("partition that is noticed", 21_000, ConnectionFaultsTest::noticedPartition),
          new Story("partition until expiry", 9_000, ConnectionFaultsTest::fatalPartition),
          new Story("brief partition", LONG, ConnectionFaultsTest::briefPartition),
          new Story("lose-request", LONG, ConnectionFaultsTest::lostRequest),
          new Story("lose-reply", LONG, ConnectionFaultsTest::lostReply),
          new Story("delay", LONG, ConnectionFaultsTest::delay),
          new Story("hold", LONG, ConnectionFaultsTest::hold),
          new Story("disconnect", LONG, ConnectionFaultsTest::disconnect));

  @TestFactory
  @Execution(CONCURRENT)
  Stream<DynamicTest> clientSeesTheSameAsBehindARelay() {
    return STORIES.stream()
        .flatMap(
            story ->
                Stream.of(
                    test(story, "zkstore", InjectedFaults::new),
                    test(story, "ZooKeeper", () -> new Relay(real))));
  }

  private static DynamicTest test(Story story, String server, Callable<Network> start) {
    String root = "/story" + STORIES.indexOf(story);
    return dynamicTest(
        story.name() + " on " + server,
        () -> {
          try (Network network = start.call();
              JavaClient witness = JavaClient.connect(network.directAddress() + root);
              JavaClient victim =
                  new JavaClient(network.address() + root, story.sessionTimeout(), false)) {
            witness.create("/", "", CreateMode.PERSISTENT);
            victim.expect("SyncConnected");
            victim.create("/mine", "", CreateMode.EPHEMERAL);
            witness.zk.exists("/new", true);
            victim.zk.exists("/new", true);
            story.plot().play(network, victim, witness);
          }
        });
  }

  private static void lostRequest(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    network.loseRequest("/new");
    create(victim);
    victim.expect("create CONNECTIONLOSS", "Disconnected", "SyncConnected");
    assertThat(witness.zk.exists("/new", false)).isNull();
    create(victim);
    victim.expect("NodeCreated /new", "create OK");
  }

  private static void lostReply(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    network.loseReply("/new");
    create(victim);
    witness.expect("NodeCreated /new");
    victim.expect("create CONNECTIONLOSS", "Disconnected", "SyncConnected", "NodeCreated /new");
    create(victim);
    victim.expect("create NODEEXISTS");
  }

  private static void delay(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    Duration delay = Duration.ofMillis(500);
    network.delay("/new", delay);
    long start = System.nanoTime();
    create(victim);
    read(victim);
    victim.expect("NodeCreated /new", "create OK", "read OK");
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(delay);
    witness.expect("NodeCreated /new");
  }

  private static void hold(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    Runnable release = network.hold("/new");
    create(victim);
    read(victim);
    witness.expect("NodeCreated /new");
    witness.zk.setData("/new", null, 0);
    victim.hear("released");
    release.run();
    victim.expect("released", "NodeCreated /new", "create OK", "read OK");
  }

  private static void disconnect(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    network.disconnect(victim.zk.getSessionId());
    witness.create("/new", "", CreateMode.PERSISTENT);
    victim.expect("Disconnected", "SyncConnected", "NodeCreated /new");
    assertThat(witness.zk.exists("/mine", false)).isNotNull();
  }

  private static void briefPartition(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    Runnable heal = network.partition(victim.zk.getSessionId());
    create(victim);
    witness.create("/new", "", CreateMode.PERSISTENT);
    victim.hear("healed");
    heal.run();
    victim.expect("healed", "NodeCreated /new", "create NODEEXISTS");
  }

  private static void noticedPartition(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    Runnable heal = network.partition(victim.zk.getSessionId());
    read(victim);
    witness.create("/new", "", CreateMode.PERSISTENT);
    victim.expect("read CONNECTIONLOSS", "Disconnected");
    heal.run();
    victim.expect("SyncConnected", "NodeCreated /new");
    assertThat(witness.zk.exists("/mine", false)).isNotNull();
  }

  private static void fatalPartition(Network network, JavaClient victim, JavaClient witness)
      throws Exception {
    witness.zk.exists("/mine", true);
    Runnable heal = network.partition(victim.zk.getSessionId());
    create(victim);
    victim.expect("create CONNECTIONLOSS", "Disconnected");
    witness.expect("NodeDeleted /mine");
    heal.run();
    victim.expect("Expired");
    assertThat(witness.zk.exists("/new", false)).isNull();
  }

  private static void create(JavaClient client) {
    client.zk.create(
        "/new",
        null,
        Ids.OPEN_ACL_UNSAFE,
        CreateMode.PERSISTENT,
        (code, path, context, name) -> client.hear("create " + Code.get(code)),
        null);
  }

  private static void read(JavaClient client) {
    client.zk.exists(
        "/mine", false, (code, path, context, stat) -> client.hear("read " + Code.get(code)), null);
  }
}
