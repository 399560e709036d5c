package dev.zkstore.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the fuzzer able to reach the readers, and holds what it has found. */
class FileFuzzerTest {
  @TempDir Path temp;

  @Test
  void everyFirstInputGivesATree() throws IOException {
    for (byte[] input : FileFuzzer.samples(temp.resolve("samples"))) {
      assertThat(FileFuzzer.check(input, temp.resolve("input"))).isTrue();
    }
  }
}
