package dev.zkstore.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NewFileTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @DisabledOnOs(OS.WINDOWS)
  void contentThatVanishesReplacesNothing(boolean sync, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("snapshot.1"), "old");

    try (NewFile next = new NewFile(Disk.real(), file, sync)) {
      next.stream().write(new byte[100]);
      Files.delete(FileNames.unfinished(file));

      assertThatThrownBy(next::publish).isInstanceOf(NoSuchFileException.class);
    }

    assertThat(file).hasContent("old");
  }
}
