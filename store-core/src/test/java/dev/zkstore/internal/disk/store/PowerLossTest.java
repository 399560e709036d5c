package dev.zkstore.internal.disk.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.Options;
import dev.zkstore.internal.disk.SimulatedDisk;
import dev.zkstore.internal.disk.Workload;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One store's life, cut short at each of its steps: by a power loss, and by a failed write. */
class PowerLossTest {
  private static final int BEFORE_RESET = 44;

  private final State seed = Workload.random(3, 12).last();
  private final Workload first = new Workload(seed, 4).addRandom(BEFORE_RESET);
  private final Workload second =
      new Workload(seed.withZxid(first.last().zxid() + 1), 5).addRandom(4);

  @TempDir Path temp;

  /** The zxid that a caller has been told is safe, or -1. */
  private volatile long acknowledged = -1;

  private record Image(String step, Path folder, long acknowledged) {}

  @ParameterizedTest
  @CsvSource({"0, false, ''", "1024, false, gz", "1024, true, ''"})
  void everyAcknowledgedWriteSurvivesAPowerLossAtEveryStep(
      int preAlloc, boolean split, String compression) throws IOException {
    Options options = new Options().forceSync().preAlloc(preAlloc).compression(compression);
    List<Image> images = imagesOfALife(options.snapCount(10), split);

    assertThat(images.stream().map(image -> image.step.replaceAll("[0-9a-f]+(\\.gz)?$", "")))
        .contains(
            "write log.",
            "sync log.",
            "rename log.",
            "rename snapshot.",
            "delete snapshot.",
            "delete log.",
            "rename version-");
    for (Image image : images) {
      assertThat(reopen(image, split))
          .as(image.toString())
          .isGreaterThanOrEqualTo(image.acknowledged);
    }
  }

  @Test
  void withoutForceSyncTheSimulationDoesLoseWrites() throws IOException {
    List<Image> images = imagesOfALife(new Options(), false);
    assertThat(images)
        .anyMatch(
            image ->
                catchThrowable(
                        () ->
                            assertThat(reopen(image, false))
                                .isGreaterThanOrEqualTo(image.acknowledged))
                    != null);
  }

  @Test
  void aFailureAtAnyStepStopsTheStoreAndLosesNothingAcknowledged() throws IOException {
    for (int failAt = 0; ; failAt++) {
      Path top = Files.createDirectory(temp.resolve("run-" + failAt));
      SimulatedDisk disk = new SimulatedDisk(top);
      AtomicInteger left = new AtomicInteger(failAt);
      disk.hook(
          step -> {
            if (left.getAndDecrement() == 0) {
              throw new IOException("No space left on device");
            }
          });
      acknowledged = -1;
      DiskOptions options = new Options().forceSync().preAlloc(1024).snapCount(16).build();
      Throwable thrown = catchThrowable(() -> live(disk, options, top.resolve("data")));
      if (left.get() >= 0) {
        assertThat(thrown).isNull();
        assertThat(failAt).isGreaterThan(100);
        return;
      }
      assertThat(thrown)
          .as("step %d", failAt)
          .isInstanceOf(ZkStoreException.class)
          .hasMessageContainingAll(top.toString(), "No space left on device");
      assertThat(disk.openFiles()).isZero();
      if (acknowledged < 0) {
        assertThat(top).as("step %d", failAt).isEmptyDirectory();
      } else {
        assertThat(reopen(new Image("step " + failAt, top, acknowledged), false))
            .isGreaterThanOrEqualTo(acknowledged);
      }
    }
  }

  private List<Image> imagesOfALife(Options options, boolean split) throws IOException {
    Path top = Files.createDirectory(temp.resolve("live"));
    SimulatedDisk disk = new SimulatedDisk(top);
    List<Image> images = Collections.synchronizedList(new ArrayList<>());
    Random luck = new Random(7);
    SimulatedDisk.Hook cut =
        step -> {
          synchronized (images) {
            for (int i = 0; i < 3; i++) {
              Image image = new Image(step, temp.resolve("image-" + images.size()), acknowledged);
              disk.afterPowerLoss(image.folder, luck);
              images.add(image);
            }
          }
        };
    disk.hook(cut);
    live(disk, options.dataLogDir(split ? top.resolve("logs") : null).build(), top.resolve("data"));
    cut.before("the end");
    return images;
  }

  /** Batches, rolls, purges, a close, a reopening and a reset. */
  private void live(Disk disk, DiskOptions options, Path directory) {
    StoreFiles files = StoreOpener.create(disk, options, directory, new StartingPoint(seed));
    acknowledged = seed.zxid();
    try {
      for (Txn txn : first.txns()) {
        State after = first.at(txn.zxid());
        files.append(txn, after);
        if (txn.zxid() % 3 != 0) {
          files.commit();
          acknowledged = txn.zxid();
        }
        if (txn.zxid() == seed.zxid() + 20) {
          files.close(after, true);
          files = StoreOpener.reopen(disk, options, directory);
        } else if (txn.zxid() % 8 == 0) {
          files.purge();
        }
      }
      files.reset(second.start());
      acknowledged = second.start().zxid();
      second.writeTo(files, -1, Long.MAX_VALUE);
      acknowledged = second.last().zxid();
      files.close(second.last(), true);
    } finally {
      files.close(State.EMPTY, false);
    }
  }

  /** Checks that the image holds some prefix of the history and can go on. Returns its zxid. */
  private long reopen(Image image, boolean split) {
    Path data = image.folder.resolve("data");
    Path logs = split ? image.folder.resolve("logs") : data;
    DiskOptions options = new Options().dataLogDir(logs).build();
    if (!StoreOpener.holdsData(data, options)) {
      return -1;
    }
    StoreFiles files = StoreOpener.reopen(Disk.real(), options, data);
    State state = files.startingState();
    State expected = (state.zxid() <= first.last().zxid() ? first : second).at(state.zxid());
    assertThat(state).as(image.toString()).isEqualTo(expected);
    assertThat(state.sessions()).isEqualTo(expected.sessions());

    Workload more = new Workload(state, 6).addRandom(2);
    more.writeTo(files, -1, Long.MAX_VALUE);
    files.close(more.last(), false);
    assertThat(Source.open(data, logs).restore(Point.latest()).state()).isEqualTo(more.last());
    return state.zxid();
  }
}
