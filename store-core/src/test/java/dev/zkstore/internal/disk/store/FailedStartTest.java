package dev.zkstore.internal.disk.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Artifacts;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.Forked;
import dev.zkstore.internal.disk.Options;
import dev.zkstore.internal.disk.SimulatedDisk;
import dev.zkstore.internal.disk.Workload;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailedStartTest {
  @TempDir Path temp;

  @Test
  void interruptsDoNotMakeADataDirLookUnusable() {
    Thread starter = Thread.currentThread();
    AtomicBoolean done = new AtomicBoolean();
    Thread interrupter =
        new Thread(
            () -> {
              while (!done.get()) {
                starter.interrupt();
                Thread.yield();
              }
            });
    DiskOptions options = new Options().forceSync().build();
    Workload workload = Workload.random(1, 5);
    interrupter.start();
    try {
      for (int i = 0; i < 10; i++) {
        StoreFiles files =
            StoreOpener.create(
                Disk.real(), options, temp.resolve("data-" + i), new StartingPoint(State.EMPTY));
        workload.writeTo(files, 0, 5);
        files.close(workload.last(), true);
        StoreFiles again = StoreOpener.reopen(Disk.real(), options, temp.resolve("data-" + i));
        again.close(again.startingState(), true);
        assertThat(again.startingState()).isEqualTo(workload.last());
      }
    } finally {
      done.set(true);
      Threads.awaitEnd(interrupter);
      Thread.interrupted();
    }
  }

  @Test
  void anErrorInAStartLeavesNoLockAndNoFolder() {
    SimulatedDisk disk = new SimulatedDisk(temp);
    disk.hook(
        step -> {
          if (step.startsWith("write")) {
            throw new OutOfMemoryError();
          }
        });

    assertThatThrownBy(
            () ->
                StoreOpener.create(
                    disk,
                    DiskOptions.defaults(),
                    temp.resolve("data"),
                    new StartingPoint(State.EMPTY)))
        .isInstanceOf(OutOfMemoryError.class);

    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void snappyWithoutATemporaryFolderIsRefusedWithTheWayOut() throws Exception {
    Path snapshot = temp.resolve("prod.snappy");
    Snapshots.write(State.EMPTY, snapshot, "snappy");
    Path data = temp.resolve("data");
    List<String> flags =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + snapshot.resolve("tmp"),
            "-Djava.library.path=" + temp);

    Process child = Forked.start(flags, WithSnappy.class, data.toString(), snapshot.toString());

    assertThat(
            new String(child.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith("refused:")))
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).contains("Snappy", "-Dorg.xerial.snappy.tempdir"));
    assertThat(child.waitFor()).isZero();
    assertThat(data).doesNotExist();
  }

  /** Writes with Snappy, and then reads. */
  static final class WithSnappy {
    public static void main(String[] args) {
      List<Runnable> uses =
          List.of(
              () ->
                  ZkStore.builder()
                      .dataDir(Path.of(args[0]))
                      .set("snapshot.compression.method", "snappy")
                      .start()
                      .close(),
              () -> Artifacts.open(Path.of(args[1])).tree());
      for (Runnable use : uses) {
        try {
          use.run();
        } catch (ZkStoreException e) {
          System.out.println("refused: " + e.getMessage());
        }
      }
    }
  }

  @Test
  void aDirectoryWhoseNewestLogIsGzippedIsNotReopenedWithoutIt() throws IOException {
    Path folder = Workload.random(1, 5).writeTo(temp, new Options());
    Files.move(folder.resolve("log.1"), folder.resolve("log.1.gz"));

    assertThatThrownBy(() -> ZkStore.builder().dataDir(temp).start())
        .hasMessageContaining("log.1.gz is gzipped");
  }
}
