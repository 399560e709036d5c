package dev.zkstore.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.restore.Restore;
import dev.zkstore.internal.disk.restore.Restored;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.commons.io.FileUtils;

@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class FilePropertiesTest {
  private static final List<String> COMPRESSIONS = List.of("", "gz", "snappy");

  private Path temp;

  @BeforeTry
  void makeFolder() throws IOException {
    temp = Files.createTempDirectory("file-properties");
  }

  @AfterTry
  void deleteFolder() throws IOException {
    FileUtils.deleteDirectory(temp.toFile());
  }

  @Property(tries = 50, seed = "1")
  void txnsRoundTrip(@ForAll long seed, @ForAll boolean digests) {
    for (Txn txn : Workload.random(seed, 60).txns()) {
      JuteOut out = new JuteOut(16);
      TxnCodec.write(out, txn, digests, seed);
      JuteIn in = new JuteIn(out.toByteArray());
      assertThat(TxnCodec.read(in)).isEqualTo(txn);
      boolean error = txn.op() instanceof Op.Failure;
      assertThat(in.remaining()).isEqualTo(digests && !error ? TxnCodec.DIGEST : 0);
    }
  }

  @Property(tries = 50, seed = "2")
  void treesRoundTrip(@ForAll long seed, @ForAll @IntRange(max = 2) int compression) {
    State state = Workload.random(seed, 120).last();
    Snapshots.write(state, temp.resolve("any name"), COMPRESSIONS.get(compression));
    Restored restored = Source.open(temp.resolve("any name")).restore(Point.latest());
    assertSame(restored.state(), state);
    assertThat(restored.warnings()).isEmpty();
  }

  @Property(tries = 30, seed = "3")
  void aSnapshotAndItsReplayGiveTheLiveTreeAtEveryPoint(
      @ForAll long seed,
      @ForAll @IntRange(min = 2, max = 60) int snapCount,
      @ForAll @IntRange(max = 2) int compression,
      @ForAll boolean digests) {
    Workload history = new Workload(Workload.random(seed, 10).last(), seed).addRandom(50);
    Options options = new Options().snapCount(snapCount).digests(digests).randomSeed(seed);
    history.writeTo(temp, options.compression(COMPRESSIONS.get(compression)));
    Source source = Source.open(temp);
    assertSame(source.restore(Point.latest()).state(), history.last());
    assertSame(source.earliest().state(), history.start());
    assertThat(source.log()).containsExactlyElementsOf(history.txns());
    assertThat(source.verify().findings()).isEmpty();
    for (Txn txn : history.txns()) {
      assertSame(source.restore(Point.zxid(txn.zxid())).state(), history.at(txn.zxid()));
    }
  }

  /** Every byte of every file, since a few thousand restores take a second or two. */
  @Property(tries = 4, seed = "4")
  void aCutOrFlipAnywhereIsNeverAWrongTreeInSilence(
      @ForAll long seed, @ForAll @IntRange(max = 2) int compression, @ForAll boolean digests)
      throws IOException {
    Workload history = new Workload(Workload.random(seed, 4).last(), seed).addRandom(16);
    Options options = new Options().snapCount(12).digests(digests).randomSeed(seed);
    Path folder = history.writeTo(temp, options.compression(COMPRESSIONS.get(compression)));
    DataFiles files = DataFiles.in(folder);
    Path lastLog = files.logs().get(files.logs().size() - 1).path();
    Set<Long> boundaries = new HashSet<>();
    for (LogReader reader = LogReader.open(new DataFile(lastLog, DataFile.UNKNOWN));
        reader.next(); ) {
      boundaries.add(reader.offset());
    }
    for (Path file : DataFiles.list(folder)) {
      byte[] sound = Files.readAllBytes(file);
      for (int at = 0; at < sound.length; at++) {
        byte[] flipped = sound.clone();
        flipped[at] ^= (byte) (1 << Math.floorMod(at + seed, 8));
        check(history, files, file, flipped, false);
        byte[] cut = Arrays.copyOf(sound, at);
        check(history, files, file, cut, file.equals(lastLog) && boundaries.contains((long) at));
        // Zeros from within a checksum's four leading zeros are a cut between records too.
        long position = at;
        boolean between = boundaries.stream().anyMatch(b -> position >= b && position <= b + 5);
        check(
            history,
            files,
            file,
            Arrays.copyOf(cut, sound.length + 64),
            file.equals(lastLog) && between);
      }
      Files.write(file, sound);
    }
  }

  private static void check(
      Workload history, DataFiles files, Path file, byte[] content, boolean merelyShorter)
      throws IOException {
    Files.write(file, content);
    Restored restored;
    try {
      restored = Restore.to(Point.latest(), files, false);
    } catch (ZkStoreException refusal) {
      assertThat(refusal).hasMessageContaining(file.getParent().toString());
      return;
    }
    assertSame(restored.state(), history.at(restored.state().zxid()));
    if (restored.state().zxid() != history.last().zxid() && !merelyShorter) {
      assertThat(restored.warnings()).as("%s of %d bytes", file, content.length).isNotEmpty();
    }
  }

  private static void assertSame(State actual, State expected) {
    assertThat(actual).isEqualTo(expected);
    assertThat(actual.zxid()).isEqualTo(expected.zxid());
    assertThat(actual.sessions()).isEqualTo(expected.sessions());
  }
}
