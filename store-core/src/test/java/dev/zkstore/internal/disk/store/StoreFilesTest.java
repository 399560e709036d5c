package dev.zkstore.internal.disk.store;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.Artifacts;
import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.disk.Options;
import dev.zkstore.internal.disk.SimulatedDisk;
import dev.zkstore.internal.disk.Workload;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Log;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreFilesTest {
  private static final long ALL = Long.MAX_VALUE;

  private final Workload workload = Workload.random(1, 100);
  private final StartingPoint empty = new StartingPoint(State.EMPTY);

  @TempDir Path temp;

  private StoreFiles create(Disk disk, Options options) {
    return StoreOpener.create(disk, options.build(), temp.resolve("data"), empty);
  }

  private StoreFiles open(boolean temporary, Options options) {
    return temporary
        ? StoreOpener.temporary(Disk.real(), options.build(), empty)
        : create(Disk.real(), options);
  }

  private DataFiles onDisk() {
    return DataFiles.in(temp.resolve("data/version-2"));
  }

  private void append(StoreFiles files, int from, int to) {
    workload.txns().subList(from, to).forEach(txn -> files.append(txn, workload.at(txn.zxid())));
  }

  @Test
  void aBatchCostsOneWriteAndOneSync() {
    SimulatedDisk disk = new SimulatedDisk(temp);
    StoreFiles files = create(disk, new Options().forceSync());
    workload.writeTo(files, 0, 1);
    List<String> steps = new ArrayList<>();
    disk.hook(steps::add);
    append(files, 1, 100);
    assertThat(steps).isEmpty();
    files.commit();
    files.commit();
    assertThat(steps).containsExactly("write log.1", "sync log.1");
    files.close(workload.last(), false);
  }

  @Test
  void paddingMakesRoomForARecordLargerThanItsStepAndIsTrimmedAtClose() throws IOException {
    Workload large = Workload.random(1, 1).create("/large", new byte[50_000]).addRandom(3);
    StoreFiles files = create(Disk.real(), new Options().preAlloc(8192));
    Path log = temp.resolve("data/version-2/log.1");
    large.writeTo(files, 0, 1);
    assertThat(log).hasSize(16 + 8192);
    large.writeTo(files, 1, ALL);
    assertThat(log).hasSize(16 + 7 * 8192);
    assertThat(Artifacts.open(temp).tree()).isEqualTo(large.last());
    files.close(large.last(), false);
    assertThat(Files.readAllBytes(log)).endsWith(Formats.END_OF_RECORD);
  }

  @Test
  void rollsAtRandomPointsBetweenHalfOfSnapCountAndAllOfIt() {
    workload.writeTo(temp.resolve("data"), new Options().snapCount(10));
    List<Long> lengths = new ArrayList<>();
    List<DataFile> snapshots = onDisk().snapshots();
    for (int i = 1; i < snapshots.size(); i++) {
      lengths.add(snapshots.get(i).zxid() - snapshots.get(i - 1).zxid());
      assertThat(onDisk().logs().get(i - 1).zxid()).isEqualTo(snapshots.get(i - 1).zxid() + 1);
    }
    assertThat(lengths).hasSizeGreaterThan(9).allMatch(length -> length > 5 && length <= 10);
    assertThat(lengths.stream().distinct()).hasSizeGreaterThan(2);
  }

  @Test
  void sizeLimitsRollWithAndWithoutASnapshot() {
    DataFiles bySnapSize =
        DataFiles.in(workload.writeTo(temp.resolve("a"), new Options().snapSize(2000)));
    assertThat(bySnapSize.snapshots()).hasSizeGreaterThan(4);
    DataFiles byLogSize =
        DataFiles.in(workload.writeTo(temp.resolve("b"), new Options().logSize(2000)));
    assertThat(byLogSize.snapshots()).hasSize(1);
    assertThat(byLogSize.logs().subList(0, 4))
        .allSatisfy(log -> assertThat(Files.size(log.path())).isBetween(2001L, 2400L));
    assertThat(Artifacts.open(temp.resolve("b")).tree()).isEqualTo(workload.last());
  }

  @Test
  void oneRandomSeedGivesTheSameBytesHoweverTxnsAreBatched() {
    Path oneByOne = workload.writeTo(temp.resolve("other"), new Options().snapCount(10));
    StoreFiles files = create(Disk.real(), new Options().snapCount(10));
    append(files, 0, 100);
    files.close(workload.last(), false);
    assertThat(DataFiles.list(temp.resolve("data/version-2")))
        .hasSameSizeAs(DataFiles.list(oneByOne))
        .allSatisfy(
            file -> assertThat(file).hasSameBinaryContentAs(oneByOne.resolve(file.getFileName())));
  }

  @Test
  void aSnapshotIsSkippedWhileOneIsRunningAndTheLogRollsAnyway() {
    SimulatedDisk disk = new SimulatedDisk(temp);
    StoreFiles files = create(disk, new Options().snapCount(2).randomSeed(null));
    CompletableFuture<Void> gate = new CompletableFuture<Void>().orTimeout(60, SECONDS);
    disk.hook(
        step -> {
          if (step.startsWith("rename snapshot")) {
            gate.join();
          }
        });
    List<String> logged = new CopyOnWriteArrayList<>();
    Logger logger = Logger.getLogger("dev.zkstore");
    logger.setFilter(entry -> !logged.add(entry.getMessage()));
    try {
      workload.writeTo(files, 0, 5);
    } finally {
      logger.setFilter(null);
      gate.complete(null);
    }
    files.close(workload.at(5), false);
    assertThat(logged).containsExactly("Too busy to snap, skipping");
    assertThat(onDisk().snapshots()).extracting(DataFile::zxid).containsExactly(0L, 2L);
    assertThat(onDisk().logs()).extracting(DataFile::zxid).containsExactly(1L, 3L, 5L);
  }

  @Test
  void afterAFailedWriteEveryCommitFails() {
    SimulatedDisk disk = new SimulatedDisk(temp);
    StoreFiles files = create(disk, new Options());
    workload.writeTo(files, 0, 5);
    disk.hook(
        step -> {
          throw new IOException("No space left on device");
        });
    assertThatThrownBy(() -> workload.writeTo(files, 5, 6))
        .hasMessageContainingAll("No space left", "up to zxid 0x5 was logged");
    disk.hook(step -> {});
    assertThatThrownBy(() -> workload.writeTo(files, 6, 7)).hasMessageContaining("No space left");
    files.close(workload.at(7), true);
    assertThat(Artifacts.open(temp).tree().zxid()).isEqualTo(5);
  }

  @Test
  void purgeKeepsThreeWholeSnapshotsAndTheLogsTheyNeed() throws IOException {
    StoreFiles files = create(Disk.real(), new Options().snapCount(10).compression("gz"));
    workload.writeTo(files, 0, ALL);
    Log before = files.log(ALL);
    Path newest = files.snapshot(workload.last());
    Files.write(newest, Arrays.copyOf(Files.readAllBytes(newest), 100));
    files.purge();
    files.close(workload.last(), false);
    assertThat(onDisk().snapshots()).hasSize(4);
    long oldest = onDisk().snapshots().get(0).zxid();
    assertThat(onDisk().logs().get(0).zxid()).isLessThanOrEqualTo(oldest);
    assertThat(onDisk().logs().get(1).zxid()).isGreaterThan(oldest);
    assertThat(Artifacts.open(temp).treeAt(oldest + 1)).isEqualTo(workload.at(oldest + 1));
    assertThatThrownBy(before::writes).hasMessageContainingAll("log.1 is no longer there", "purge");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLogViewStaysRightThroughRollsAndResets(boolean temporary) {
    StoreFiles files = open(temporary, new Options().snapCount(10));
    workload.writeTo(files, 0, 40);
    Log early = files.log(40);
    Iterator<Txn> underWay = early.iterator();
    List<Txn> seen = new ArrayList<>(List.of(underWay.next()));
    workload.writeTo(files, 40, ALL);
    Log whole = files.log(ALL);

    Workload next = new Workload(State.EMPTY.withZxid(101), 2).addRandom(5);
    files.reset(next.start());
    assertThat(files.log(ALL)).isEmpty();
    next.writeTo(files, 0, ALL);
    Log second = files.log(ALL);
    files.reset(State.EMPTY.withZxid(107));

    underWay.forEachRemaining(seen::add);
    assertThat(seen).isEqualTo(workload.txns().subList(0, 40));
    assertThat(early).containsExactlyElementsOf(seen);
    assertThat(whole).containsExactlyElementsOf(workload.txns());
    assertThat(second).containsExactlyElementsOf(next.txns());
    files.close(files.startingState(), false);
  }

  @Test
  void resetMovesFilesAndJournalAsideInBothDirectories() throws IOException {
    Path data = temp.resolve("data");
    Path logs = temp.resolve("logs");
    StoreFiles files = create(Disk.real(), new Options().dataLogDir(logs));
    workload.writeTo(files, 0, ALL);
    Files.writeString(data.resolve("faults.tsv"), "");
    Workload next = new Workload(State.EMPTY.withZxid(101), 2).addRandom(5);
    files.reset(next.start());
    next.writeTo(files, 0, ALL);
    files.close(next.last(), true);

    assertThat(data.resolve("before-reset-1/faults.tsv")).exists();
    assertThat(DataFiles.list(data))
        .containsExactly(data.resolve("before-reset-1"), data.resolve("version-2"));
    Artifacts old = Artifacts.open(data.resolve("before-reset-1"), logs.resolve("before-reset-1"));
    assertThat(old.tree()).isEqualTo(workload.last());
    assertThat(Artifacts.open(temp).log()).containsExactlyElementsOf(next.txns());
    assertThat(Artifacts.open(temp).startingTree().zxid()).isEqualTo(101);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCrashKeepsBufferedTxnsAndAPowerLossDropsThem(boolean temporary) {
    StoreFiles files = open(temporary, new Options());
    workload.writeTo(files, 0, 10);
    append(files, 10, 20);
    assertThat(files.log(ALL)).hasSize(10);
    assertThat(files.recover(false)).isEqualTo(workload.at(20));
    workload.writeTo(files, 20, 30);
    append(files, 30, 40);
    assertThat(files.recover(true).zxid()).isEqualTo(30);
    workload.writeTo(files, 30, ALL);
    assertThat(files.log(ALL)).containsExactlyElementsOf(workload.txns());
    assertThat(files.recover(true)).isEqualTo(workload.last());
    files.close(workload.last(), false);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "an open log cannot be deleted")
  void recoveryReallyReadsTheFiles() throws IOException {
    StoreFiles files = create(Disk.real(), new Options());
    workload.writeTo(files, 0, 10);
    Files.delete(temp.resolve("data/version-2/log.1"));
    assertThatThrownBy(() -> files.recover(false))
        .isInstanceOf(ZkStoreException.class)
        .hasMessageContaining("0xa");
    files.close(workload.at(10), false);
  }

  @Test
  void aShortLivedTemporaryStoreNeverTouchesTheDisk() {
    SimulatedDisk disk = new SimulatedDisk(temp);
    List<String> steps = new ArrayList<>();
    disk.hook(steps::add);
    StoreFiles files = StoreOpener.temporary(disk, DiskOptions.defaults(), empty);
    workload.writeTo(files, 0, ALL);
    files.close(workload.last(), true);
    assertThat(steps).isEmpty();
  }

  @Test
  void aTemporaryStoreLeavesNothingBehind() {
    StoreFiles files = open(true, new Options());
    Workload large = Workload.random(1, 1).create("/large", new byte[100_000]);
    large.writeTo(files, 0, ALL);
    Path directory = files.directory();
    assertThat(directory.resolve("version-2/log.1")).exists();
    assertThat(Artifacts.open(files.snapshot(large.last())).tree()).isEqualTo(large.last());
    files.close(large.last(), false);
    assertThat(directory).doesNotExist();
    assertThatThrownBy(() -> files.log(ALL)).hasMessageContaining("before close()");
  }

  @Test
  void abortRemovesWhatTheStartMadeAndNothingElse() throws IOException {
    Path notes = Files.writeString(temp.resolve("notes.txt"), "mine");
    DiskOptions options = new Options().dataLogDir(temp.resolve("x/logs")).build();
    StoreOpener.create(Disk.real(), options, temp.resolve("x/y/data"), empty).abort();
    StoreOpener.create(Disk.real(), options, temp, empty).abort();
    assertThat(DataFiles.list(temp)).containsExactly(notes);

    workload.writeTo(temp.resolve("data"), new Options());
    StoreOpener.reopen(Disk.real(), DiskOptions.defaults(), temp.resolve("data")).abort();
    assertThatThrownBy(() -> create(Disk.real(), new Options())).hasMessageContaining("holds data");
    assertThat(Artifacts.open(temp).tree()).isEqualTo(workload.last());
  }

  @Test
  void aPendingInterruptDoesNotCostTheFinalSnapshot() {
    StoreFiles files = create(Disk.real(), new Options().forceSync().snapCount(10));
    Thread.currentThread().interrupt();
    try {
      workload.writeTo(files, 0, 30);
      assertThat(files.log(ALL)).hasSize(30);
      files.close(workload.at(30), true);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(Source.open(temp.resolve("data/version-2/snapshot.1e")).verify().findings())
        .isEmpty();
  }
}
