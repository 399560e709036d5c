package dev.zkstore.internal.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Artifacts;
import dev.zkstore.internal.disk.log.LogReader;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.disk.store.StoreOpener;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.StateBuilder;
import dev.zkstore.internal.state.StoredStat;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  private static final int CLAIMED = 200 << 20;

  @TempDir Path temp;

  private static JuteOut header(int magic) {
    return new JuteOut(64).writeInt(magic).writeInt(2).writeLong(0);
  }

  /** A sparse file that ends in a record's end mark. */
  private Path sparse(String name, JuteOut start, long rest) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(temp.resolve(name).toFile(), "rw")) {
      file.write(start.toByteArray());
      file.seek(start.size() + rest);
      file.write(Formats.END_OF_RECORD);
    }
    return temp.resolve(name);
  }

  @Test
  void aPathTenThousandLevelsDeepIsWrittenAndRestored() {
    StateBuilder builder = new StateBuilder();
    String path = "";
    for (int depth = 0; depth < 10_000; depth++, path += "/d") {
      builder.add(path, null, Acl.OPEN, StoredStat.created(1, 0, 0));
    }
    Workload deep = new Workload(builder.build(1), 0).create(path, new byte[] {'x'});
    deep.writeTo(temp, new Options());
    Tree tree = Artifacts.open(temp).tree();
    assertThat(tree).isEqualTo(deep.last());
    assertThat(tree.get("/d".repeat(10_000)).text()).isEqualTo("x");
  }

  @Test
  void valuesOfARaisedMaxBufferAreReadFromLogsAndSnapshots() {
    byte[] value = "0123456789".repeat(2_000_000).getBytes(UTF_8);
    Workload large = new Workload(State.EMPTY, 0).create("/a", value).create("/b", null);
    large.writeTo(temp.resolve("data"), new Options());
    assertThat(Artifacts.open(temp.resolve("data")).tree()).isEqualTo(large.last());
    for (String compression : List.of("", "gz", "snappy")) {
      Snapshots.write(large.last(), temp.resolve("one"), compression);
      assertThat(Artifacts.open(temp.resolve("one")).tree()).isEqualTo(large.last());
    }
  }

  @Test
  void falseLengthsAreRefusedInASmallHeap() throws Exception {
    JuteOut node = header(Formats.SNAPSHOT_MAGIC).writeInt(0).writeInt(0).writeString("");
    byte[] claim = node.writeInt(CLAIMED).toByteArray();
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(temp.resolve("gz")))) {
      out.write(claim);
    }
    JuteOut snappy = new JuteOut(64).writeLong(0x82534E4150505900L).writeInt(1).writeInt(1);
    int tooLong = Formats.MAX_LENGTH + 1;
    Process process =
        Forked.start(
            Opener.class,
            "32m",
            Files.write(temp.resolve("plain"), claim).toString(),
            temp.resolve("gz").toString(),
            Files.write(temp.resolve("snappy"), snappy.writeInt(CLAIMED).toByteArray()).toString(),
            sparse("log.1", header(Formats.LOG_MAGIC).writeLong(1).writeInt(CLAIMED), CLAIMED)
                .toString(),
            sparse("log.01", header(Formats.LOG_MAGIC).writeLong(1).writeInt(tooLong), tooLong)
                .toString());
    assertThat(process.inputReader().lines())
        .satisfiesExactly(
            plain -> assertThat(plain).contains("the file ends too early"),
            gz -> assertThat(gz).contains("the file ends too early"),
            chunk -> assertThat(chunk).contains("a Snappy chunk of"),
            record -> assertThat(record).contains("bad checksum at byte 16"),
            record -> assertThat(record).contains("the limit is 256 MiB"));
    assertThat(process.waitFor()).isZero();
  }

  /** Checking each of these would read the file once for every 48 bytes of it. */
  @Test
  void aLogFullOfNearRecordsIsGivenUpOnAndCalledDamaged() throws IOException {
    JuteOut out = header(Formats.LOG_MAGIC).writeLong(1).writeInt(Formats.MAX_LENGTH);
    int size = 8 << 20;
    while (out.size() < size - 100) {
      out.writeLong(1).writeInt(size - out.size() - 4).writeRaw(new byte[28], 0, 28).writeInt(1);
    }
    LogReader reader =
        LogReader.open(new DataFile(sparse("log.1", out, size - out.size()), DataFile.UNKNOWN));
    assertThat(reader.next()).isFalse();
    assertThat(reader.ending().isDamage()).isTrue();
  }

  @Test
  void aTxnTooLongToBeReadBackStopsTheStoreAndLeavesItsFilesSound() throws Exception {
    Process process = Forked.start(LongTxn.class, "2g", temp.toString());
    assertThat(process.inputReader().lines())
        .singleElement()
        .asString()
        .contains("too long to be read back", "256 MiB", "up to zxid 0x1 was logged")
        .contains("Write less in one request")
        .doesNotContain("Free space");
    assertThat(process.waitFor()).isZero();
    Artifacts files = Artifacts.open(temp);
    assertThat(files.tree().zxid()).isEqualTo(1);
    assertThat(files.warnings()).isEmpty();
  }

  /** Logs one txn, and prints why a second, just past the limit, is refused. */
  static final class LongTxn {
    public static void main(String[] directory) {
      StartingPoint empty = new StartingPoint(State.EMPTY);
      StoreFiles files =
          StoreOpener.create(Disk.real(), new Options().build(), Path.of(directory[0]), empty);
      Workload first = new Workload(State.EMPTY, 0).create("/a", null);
      first.writeTo(files, -1, 1);
      Op part = new Op.SetData(OpType.SET_DATA, "/a", Data.of(new byte[1 << 20]), 1);
      Op all = new Op.Multi(Collections.nCopies(Formats.MAX_LENGTH >> 20, part));
      try {
        files.append(new Txn(2, 0, 1, 0, all), first.last());
        files.commit();
      } catch (ZkStoreException e) {
        System.out.println(e.getMessage());
      }
      files.close(first.last(), false);
    }
  }

  /** Prints why each source is refused. */
  static final class Opener {
    public static void main(String[] sources) {
      for (String source : sources) {
        try {
          System.out.println(Artifacts.open(Path.of(source)).tree());
        } catch (ZkStoreException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
