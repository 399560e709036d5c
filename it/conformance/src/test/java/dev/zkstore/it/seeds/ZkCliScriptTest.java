package dev.zkstore.it.seeds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.it.support.Jvm;
import dev.zkstore.it.support.RealZooKeeper;
import dev.zkstore.seed.Seed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZkCliScriptTest {
  private static final String SCRIPT =
      """
      create /null
      create /empty ""
      create /plain text
         create   /spaced\t"two  words"
      create '/a path' 'say "hi"'
      create /json {"a":"it's",\\n}
      create /slash "ends in \\"
      create /unicode grüße
      create /hash #fff
      create -- /minus -5
      create /dash -
      create /acl x world:anyone:cdrwa,digest:bob:aGFzaA==:r,world:anyone:cdrwa,ip:10.0.0.0/8:wr
      addauth digest alice:secret
      create /auth x auth::cdrwa
      create /auth/child
      create /q
      create -s /q/item- one
      create /q/other
      delete /q/other
      create /q/item- two -s
      create -s /q/
      create -es /q/gone-
      create -e /q/ephemeral
      create -c /container
      create -t 86400000 /ttl t
      create -s -t86400000 /q/ttl-
      set /plain changed
      set -v 1 /plain again
      set /plain -s -v -1 "once more"
      set -b /null AAH/
      set / root
      get /plain
      ls -R /q
      stat /q
      create /tree
      create /tree/a
      create /tree/a/b
      setAcl -R /tree world:anyone:cdra
      setAcl -v 1 /tree/a ip:127.0.0.1:cdrwa
      create /doomed
      create /doomed/a
      create /doomed/a/b
      deleteall /doomed
      create /v x
      delete -v 0 /v
      create /v y
      delete /v 0
      setquota -n 5 /tree/a
      setquota -B 1000 /tree/a
      create /tree/a/c 12345
      setquota -b 10 /q
      setquota -N 70 /q
      delquota -b /q
      setquota -N 9 /plain
      delquota -N /plain
      setquota -n 2 /auth/child
      delquota /auth/child
      listquota /q
      quit
      """;

  @Test
  void aScriptSeedsWhatZkCliMakesOfIt(@TempDir Path folder) throws Exception {
    Path script = Files.writeString(folder.resolve("all.zk"), SCRIPT);
    Path output = folder.resolve("output");
    try (RealZooKeeper server =
            RealZooKeeper.builder()
                .set("extendedTypesEnabled", "true")
                .set("DigestAuthenticationProvider.superDigest", Nodes.SUPER_DIGEST)
                .start();
        ZooKeeper client = Nodes.connectAsSuper(server.connectString())) {
      Process zkCli =
          Jvm.command(
                  Jvm.zooKeeperClassPath("3.9.6"),
                  List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=error"),
                  "org.apache.zookeeper.ZooKeeperMain",
                  "-server",
                  server.connectString())
              .redirectInput(script.toFile())
              .redirectErrorStream(true)
              .redirectOutput(output.toFile())
              .start();
      try {
        assertThat(zkCli.waitFor(2, TimeUnit.MINUTES)).isTrue();
      } finally {
        zkCli.destroyForcibly();
      }

      assertThat(Nodes.of(Nodes.load(Seed.of(script)), "/"))
          .as(Files.readString(output))
          .containsKey("/q/ttl-0000000006")
          .containsExactlyInAnyOrderEntriesOf(Nodes.of(client, "/"));
    }
  }
}
