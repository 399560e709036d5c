package dev.zkstore.it.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.zkstore.it.support.Jvm;
import dev.zkstore.it.support.RealZooKeeper;
import java.io.IOException;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientsTest {
  @AutoClose private final Server server = Server.start();
  private final String address = server.connectString();

  /** 3.4.14 is left out because it cannot connect to any server on JDK 17. */
  @ParameterizedTest
  @Execution(CONCURRENT)
  @ValueSource(strings = {"3.4.12", "3.5.10", "3.6.4", "3.7.2", "3.8.6", "3.9.6"})
  void javaClientUsesItsWholeApiAndSurvivesARestart(String version) throws Exception {
    String minor = version.split("\\.")[1];
    try (Console probe = java(version, VersionProbe.class.getName(), address, minor)) {
      probe.expect("client " + version, "restart the server");
      server.restart();
      probe.expectSuccess();
    }
    try (JavaClient other = JavaClient.connect(address)) {
      assertThat(other.zk.getChildren("/", false)).contains("a", "m").doesNotContain("mine");
    }
  }

  @Test
  @Execution(CONCURRENT)
  void zkCliRunsItsCommands() throws Exception {
    String main = "org.apache.zookeeper.ZooKeeperMain";
    try (Console cli = java(RealZooKeeper.REFERENCE, main, "-server", address)) {
      cli.expect("state:SyncConnected");
      cli.type("create /app 'two words'").expect("Created /app");
      cli.type("create /app").expect("Node already exists: /app");
      cli.type("create -s -e /app/n- x").expect("Created /app/n-0000000000");
      cli.type("create -c /app/box").expect("Created /app/box");
      cli.type("create -t 600000 /app/ttl").expect("Created /app/ttl");
      cli.type("get -s -w /app").expect("two words", "cversion = 3", "numChildren = 3");
      cli.type("set -v 0 /app new").expect("type:NodeDataChanged path:/app");
      cli.type("set -v 0 /app newer").expect("version No is not valid : /app");
      cli.type("ls /app").expect("[box, n-0000000000, ttl]");
      cli.type("ls -R /zookeeper").expect("/zookeeper/config", "/zookeeper/quota");
      cli.type("getAllChildrenNumber /").expect("7\n");
      cli.type("getEphemerals /app").expect("[/app/n-0000000000]");
      cli.type("setquota -n 10 /app").type("listquota /app");
      cli.expect("Output quota for /app count=10", "Output stat for /app count=4,bytes=4");
      cli.type("delquota /app").type("listquota /app").expect("quota for /app does not exist");
      cli.type("setAcl /app/ttl ip:10.0.0.1:r").type("get /app/ttl");
      cli.expect("Insufficient permission : /app/ttl");
      cli.type("addauth digest app:secret").type("whoami").expect("digest: app");
      cli.type("setAcl /app/box auth::cdrwa").type("getAcl /app/box").expect("'digest,'app:");
      cli.type("sync /app").expect("Sync is OK");
      cli.type("delete /app").expect("Node not empty: /app");
      cli.type("delete /app/ttl").type("addWatch /app").type("deleteall /app");
      cli.expect("type:NodeDeleted path:/app/box", "type:NodeDeleted path:/app zxid");
      cli.type("ls /").expect("[zookeeper]");
      cli.type("quit").expectSuccess();
    }
  }

  @Test
  @Execution(CONCURRENT)
  void nativeClientRunsItsCommandsAndSurvivesARestart() throws Exception {
    try (Console cli = Console.nativeShell(address);
        JavaClient other = JavaClient.connect(address)) {
      cli.expect("state = CONNECTED_STATE");
      cli.type("create /c").expect("rc = 0", "name = /c");
      cli.type("create /c").expect("rc = -110");
      cli.type("create +es /c/n").expect("name = /c/n0000000000");
      cli.type("create +c /box").expect("name = /box");
      cli.type("create +t=600000 /ttl").expect("name = /ttl");
      cli.type("set /c hello").expect("rc = 0", "version=1");
      cli.type("delete /c").expect("rc = -111");
      cli.type("sync /c").expect("rc = 0", "name = /c");
      cli.type("exists /none").expect("Error -101 for /none");
      cli.type("ls2 /c").expect("n0000000000");
      cli.type("get /c").expect("value_len = 5", "hello");
      assertThat(other.text("/c")).isEqualTo("hello");

      server.restart();
      other.expect("Disconnected", "SyncConnected");
      cli.expect("state = CONNECTED_STATE");
      other.zk.setData("/c", null, -1);
      cli.expect("CHANGED_EVENT", "for path /c");
      other.create("/c/more", "", CreateMode.PERSISTENT);
      cli.expect("CHILD_EVENT", "for path /c");
      assertThat(other.zk.exists("/c/n0000000000", true)).isNotNull();
      cli.type("quit").expectSuccess();
      other.expect("NodeDeleted /c/n0000000000");
    }
  }

  @Test
  @Execution(CONCURRENT)
  void kazooUsesItsApiAndRecipesAndSurvivesARestart() throws Exception {
    try (Console kazoo = Console.kazoo("everything", address)) {
      kazoo.expect("restart the server");
      server.restart();
      kazoo.expectSuccess();
    }
  }

  private static Console java(String version, String main, String... args) throws IOException {
    List<String> quiet = List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
    return new Console(Jvm.command(Jvm.zooKeeperClassPath(version), quiet, main, args));
  }
}
