package dev.zkstore.internal.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.disk.Modes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputDirectoryTest {
  @TempDir Path temp;

  private Path seedWith(Path key) throws IOException {
    Files.createDirectories(key.getParent());
    Files.writeString(key, "secret");
    return Files.writeString(
        temp.resolve("seed.yaml"), "/key: {file: '" + temp.relativize(key) + "'}");
  }

  private static List<String> modesIn(Path directory) throws IOException {
    List<String> modes = new ArrayList<>();
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path path : all.toList()) {
        modes.add(Modes.of(path));
      }
    }
    return modes;
  }

  @Test
  void aFileThatASeedRefersToIsNotEmptiedAway() throws IOException {
    Path key = temp.resolve("kept/key.bin");
    StoreBuilder builder = new StoreBuilder().seed(seedWith(key)).keptDir(key.getParent());

    assertThatThrownBy(builder::start).hasMessageContainingAll("key.bin", "lies inside");
    assertThat(key).hasContent("secret");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void norIsALinkOnTheWayToASeed() throws IOException {
    Path kept = Files.createDirectory(temp.resolve("kept"));
    Path outside = Files.writeString(temp.resolve("seed.yaml"), "/key: secret");
    Path seed = Files.createSymbolicLink(kept.resolve("seed.yaml"), outside);
    Path alias = Files.createSymbolicLink(temp.resolve("alias"), kept);

    assertThatThrownBy(new StoreBuilder().seed(alias.resolve("seed.yaml")).keptDir(kept)::start)
        .hasMessageContaining("lies inside");
    assertThat(seed).exists();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFolderThatReplacesALinkIntoTheSeedsPrivateFolderIsPrivateItself() throws IOException {
    Path closed = Files.createDirectory(temp.resolve("closed"));
    Path seed = Files.writeString(closed.resolve("seed.yaml"), "/key: secret");
    Path old = Files.createDirectory(closed.resolve("old"));
    Path kept = Files.createSymbolicLink(temp.resolve("kept"), old);
    Modes.set(seed, "rw-r--r--");
    Modes.set(closed, "rwx------");

    new StoreBuilder().seed(seed).keptDir(kept).start().close();

    assertThat(modesIn(kept)).containsOnly("rwx------", "rw-------");
  }

  @Test
  void theFilesOfAStoreAreAsPrivateAsItsSeedAndStaySoWhenReopened() throws IOException {
    Path key = temp.resolve("key.bin");
    Path seed = seedWith(key);
    Modes.set(key, "rw-------");
    Path data = temp.resolve("target/data");

    try (ZkStore store = ZkStore.builder().seed(seed).dataDir(data).start()) {
      store.faults().inject("crash");
      store.reset();
    }
    try (ZkStore store = ZkStore.builder().dataDir(data).start()) {
      store.reset();
    }

    assertThat(data.resolve("before-reset-1/faults.tsv")).exists();
    assertThat(modesIn(data)).hasSizeGreaterThan(8).containsOnly("rw-------", "rwx------");
    assertThat(Modes.of(data.getParent()))
        .isEqualTo(Modes.of(Files.createDirectory(temp.resolve("usual"))));
  }

  @Test
  void theFilesFromAnOpenSeedHaveTheUsualModes() throws IOException {
    Path key = temp.resolve("folder/key.bin");
    Path data = temp.resolve("data");

    ZkStore.builder().seed(seedWith(key)).dataDir(data).start().close();

    assertThat(modesIn(data)).containsOnly(Modes.of(key), Modes.of(key.getParent()));
  }
}
