package dev.zkstore.internal.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Engine;
import dev.zkstore.fault.Fault;
import dev.zkstore.seed.Seed;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoreSpecTest {
  @Test
  void reachesTheDetachedProcessUnchanged() throws IOException {
    StoreSpec spec =
        new StoreSpec(
            Path.of("my project/target"),
            List.of(
                Seed.of(Path.of("a b keep=c")).keep("/x y").openAcls(),
                Seed.node("/é", " two\nlines "),
                Seed.yaml("/a: 1\n/b: 2\n")),
            List.of(Path.of("one.jar"), Path.of("two words.jar")),
            2181,
            Map.of("sasl.user.zoë", "p=a:s s\\", "empty", ""),
            List.of(Fault.parse("lose-reply op=create,delete path=/locks/** times=1")),
            Engine.apache().members(3).classPath(List.of(Path.of("zoo keeper.jar"))));
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    spec.write(pipe);

    assertThat(StoreSpec.read(new ByteArrayInputStream(pipe.toByteArray()))).isEqualTo(spec);
  }
}
