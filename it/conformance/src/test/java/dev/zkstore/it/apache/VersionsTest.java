package dev.zkstore.it.apache;

import static dev.zkstore.it.apache.Clients.EPHEMERAL;
import static dev.zkstore.it.apache.Clients.LONG_SESSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Engine;
import dev.zkstore.ZkStore;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.RawClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VersionsTest {
  /** The jars that the build has copied into these folders. */
  static List<Path> jars(String... folders) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> files =
          Files.list(Path.of(System.getProperty("conformance.jars"), folder))) {
        files.forEach(jars::add);
      }
    }
    return jars;
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.6.4", "3.7.2", "3.8.6"})
  void anOlderReleaseFormsAnEnsembleOnOurFiles(String version, @TempDir Path directory)
      throws IOException {
    Engine engine = Engine.apache().version(version).members(2).classPath(jars(version, "lib"));
    try (ZkStore store =
            ZkStore.builder().engine(engine).node("/grüße", "a").dataDir(directory).start();
        RawClient client = RawClient.connect(store.port())) {
      assertThat(RawClient.word(store.port(), "srvr")).contains("version: " + version);
      RawClient.Session session = client.open(LONG_SESSION);
      assertThat(session.timeout()).isEqualTo(LONG_SESSION);
      assertThat(Clients.watch(client, Op.GET_DATA, "/zookeeper/config").in().buffer())
          .asString(UTF_8)
          .contains("server.2=")
          .doesNotContain(";");
      client.create("/grüße/owned", null, EPHEMERAL);
      assertThat(store.faults().ownerOf("/grüße/owned")).isEqualTo(session.id());

      store.faults().expireSession(session.id());

      assertThat(store.tree().children("/grüße")).isEmpty();
    }
    assertThat(directory.resolve("member-1/server.log"))
        .content(UTF_8)
        .contains("Reading snapshot")
        .doesNotContain("Digests are not matching");
  }
}
