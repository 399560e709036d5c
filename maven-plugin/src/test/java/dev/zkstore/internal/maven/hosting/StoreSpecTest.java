package dev.zkstore.internal.maven.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Engine;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.seed.Seed;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreSpecTest {
  @Test
  void reachesTheDetachedProcessUnchanged() throws Exception {
    List<Seed> seeds =
        List.of(
            Seed.of(Path.of("a b keep=c")).keep("/x y").openAcls(),
            Seed.node("/é", " two\nlines "),
            Seed.yaml("/a: 1\n/b: 2\n"));
    Map<String, String> settings = Map.of("sasl.user.zoë", "p=a:s s\\", "empty", "");
    String fault = "lose-reply op=create,delete path=/locks/** times=1";
    Engine engine = Engine.apache().members(3).classPath(List.of(Path.of("zoo keeper.jar")));
    StoreSpec spec =
        new StoreSpec(
            new File("my project/target"),
            seeds.stream().map(Seed::toString).toList(),
            List.of(new File("one.jar"), new File("two words.jar")),
            2181,
            settings,
            List.of(fault),
            engine.toString());
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(pipe)) {
      out.writeObject(spec);
    }

    StoreSpec read =
        (StoreSpec)
            new ObjectInputStream(new ByteArrayInputStream(pipe.toByteArray())).readObject();

    assertThat(read).isEqualTo(spec);
    assertThat(read.builder().config())
        .returns(seeds, StoreConfig::seeds)
        .returns(2181, StoreConfig::port)
        .returns(settings, StoreConfig::settings)
        .returns(List.of(Fault.parse(fault)), StoreConfig::faults)
        .returns(engine, StoreConfig::engine);
  }

  private static StoreSpec spec(Path directory, int port, Map<String, String> settings) {
    return new StoreSpec(
        directory.toFile(), List.of(), List.of(), port, settings, List.of(), "embedded");
  }

  @Test
  void onlyTheRefusedSettingIsBlamed(@TempDir Path folder) {
    // The advice for the second names the first.
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("tickTime", "200");
    settings.put("tickTome", "300");

    assertThatThrownBy(() -> spec(folder, 0, settings).start(null))
        .hasMessageStartingWith("<tickTome>300</tickTome>: ");
  }

  @Test
  void aSettingThatAPathHappensToNameIsNotBlamed(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("tickTime"));

    assertThatThrownBy(() -> spec(file.resolve("s"), 0, Map.of("tickTime", "200")).start(null))
        .hasMessageContaining(file.toString())
        .hasMessageNotContaining("<tickTime>");
  }

  @Test
  void thePortIsBlamedOnlyIfItIsTheOneThatWasAskedFor(@TempDir Path folder) throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String port = Integer.toString(taken.getLocalPort());
      assertThatThrownBy(() -> spec(folder, taken.getLocalPort(), Map.of()).start(null))
          .hasMessageStartingWith("<port>" + port + "</port>: ");
      assertThatThrownBy(() -> spec(folder, 0, Map.of("clientPort", port)).start(null))
          .hasMessageContaining(port)
          .hasMessageNotContaining("<port>");
    }
    assertThatThrownBy(() -> spec(folder, 70_000, Map.of()).start(null))
        .hasMessageStartingWith("<port>70000</port>: ");
  }
}
