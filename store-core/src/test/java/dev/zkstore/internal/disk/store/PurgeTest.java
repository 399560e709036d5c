package dev.zkstore.internal.disk.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Artifacts;
import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.Options;
import dev.zkstore.internal.disk.Workload;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest {
  private final Workload workload = Workload.random(1, 100);

  @TempDir Path temp;

  private static void flipABit(DataFile file, int at) throws IOException {
    byte[] bytes = Files.readAllBytes(file.path());
    bytes[at] ^= 1;
    Files.write(file.path(), bytes);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void threeDamagedSnapshotsDoNotReplaceTheOneThatRestores(boolean running) throws IOException {
    StoreFiles store =
        StoreOpener.create(
            Disk.real(), new Options().snapCount(10).build(), temp, new StartingPoint(State.EMPTY));
    workload.writeTo(store, 0, 100);
    store.snapshot(workload.last());
    DataFiles files = DataFiles.in(temp.resolve("version-2"));
    Files.delete(files.logs().get(0).path());
    for (int i = 1; i <= 3; i++) {
      flipABit(files.snapshots().get(files.snapshots().size() - i), 100);
    }

    if (running) {
      store.purge();
    } else {
      Source.open(temp).purge(3, false);
    }

    store.close(workload.last(), false);
    assertThat(Artifacts.open(temp).tree()).isEqualTo(workload.last());
    assertThat(Artifacts.open(temp).snapshots()).hasSize(6);
  }

  @Test
  void snapshotsWhoseFuzzyRangeNoLogCoversDoNotCount() throws IOException {
    Path folder = workload.writeTo(temp, new Options());
    Workload later = Workload.random(1, 120);
    for (int zxid = 97; zxid <= 99; zxid++) {
      Snapshots.write(later.last(), folder.resolve(Snapshots.name(zxid)));
    }

    assertThat(Source.open(temp).purge(3, false)).isEmpty();
    assertThat(Artifacts.open(temp).tree()).isEqualTo(workload.last());
  }

  @Test
  void whateverTheDamageARepairGivesTheSameTreeAfterAPurge() throws IOException {
    int purged = 0;
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Path folder = workload.writeTo(temp.resolve("data-" + seed), new Options().snapCount(16));
      for (Path path : DataFiles.list(folder)) {
        int fate = random.nextInt(6);
        if (fate == 0) {
          Files.delete(path);
        } else if (fate == 1 || (fate == 2 && seed % 2 == 0)) {
          flipABit(new DataFile(path, 0), random.nextInt((int) Files.size(path)));
        }
      }
      String before = lastRestorable(folder, "before-" + seed);

      purged += Source.open(folder).purge(3, false).isEmpty() ? 0 : 1;

      assertThat(lastRestorable(folder, "after-" + seed)).as("seed %d", seed).isEqualTo(before);
    }
    assertThat(purged).isGreaterThan(30);
  }

  private String lastRestorable(Path folder, String copy) {
    try {
      return "zxid " + Source.open(folder).repair(temp.resolve(copy), false).lastZxid();
    } catch (ZkStoreException e) {
      return "none";
    }
  }
}
