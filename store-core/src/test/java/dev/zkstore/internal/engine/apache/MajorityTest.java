package dev.zkstore.internal.engine.apache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.disk.store.StoreOpener;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three members' logs as elections leave them. */
class MajorityTest {
  @TempDir Path root;
  private Majority majority;

  @BeforeEach
  void follow() {
    majority = new Majority(Stream.of("a", "b", "c").map(root::resolve).toList(), 0);
  }

  private static List<Long> zxids(long epoch, int first, int last) {
    return LongStream.rangeClosed(first, last).mapToObj(count -> epoch << 32 | count).toList();
  }

  /** Writes a log with these txns, over any that begins with the same one. */
  private void log(String member, long epoch, int first, int last) throws IOException {
    StoreFiles files =
        StoreOpener.temporary(Disk.real(), DiskOptions.defaults(), new StartingPoint(State.EMPTY));
    for (long zxid : zxids(epoch, first, last)) {
      files.append(new Txn(zxid, 0, 1, 1, new Op.Failure(-101)), State.EMPTY);
    }
    files.commit();
    files.log(Long.MAX_VALUE);
    String name = "log." + Long.toHexString(epoch << 32 | first);
    Files.copy(
        files.directory().resolve("version-2").resolve(name),
        Files.createDirectories(root.resolve(member)).resolve(name),
        StandardCopyOption.REPLACE_EXISTING);
    files.close(State.EMPTY, false);
  }

  private List<Long> committed() {
    List<Long> zxids = new ArrayList<>();
    majority.advance(txn -> zxids.add(txn.zxid()));
    return zxids;
  }

  @Test
  void aTxnCountsOnceASecondMemberHasIt() throws IOException {
    log("a", 1, 1, 500);
    assertThat(committed()).isEmpty();
    log("b", 1, 1, 300);
    assertThat(committed()).isEqualTo(zxids(1, 1, 300));
    log("c", 1, 1, 500);
    assertThat(committed()).isEqualTo(zxids(1, 301, 500));
  }

  @Test
  void aTailThatWasCutOffAfterWeReadItIsForgotten() throws IOException {
    log("a", 1, 1, 5);
    log("b", 1, 1, 3);
    assertThat(committed()).isEqualTo(zxids(1, 1, 3));

    log("a", 1, 1, 3);
    log("a", 2, 1, 2);
    log("b", 2, 1, 2);

    assertThat(committed()).isEqualTo(zxids(2, 1, 2));
  }

  @Test
  void aTailThatStaysInAnOldLeadersLogIsSkipped() throws IOException {
    log("a", 1, 1, 5);
    log("a", 2, 3, 4);
    log("b", 1, 1, 3);
    log("b", 2, 1, 4);
    log("c", 1, 1, 3);

    assertThat(committed()).hasSize(7).startsWith(1L << 32 | 1).containsSequence(zxids(2, 1, 4));
  }

  @Test
  void aTailThatTheNewLeaderSentBySnapshotIsKept() throws IOException {
    log("a", 1, 1, 3);
    log("a", 2, 1, 1);
    log("b", 1, 1, 3);
    log("b", 2, 1, 1);
    log("c", 1, 1, 500);
    log("c", 2, 1, 1);

    assertThat(committed()).hasSize(501).containsSequence(zxids(1, 1, 500)).endsWith(2L << 32 | 1);
  }

  @Test
  void oneMembersGapIsFilledFromAnother() throws IOException {
    log("a", 1, 1, 200);
    log("a", 1, 401, 600);
    log("b", 1, 1, 400);
    log("c", 1, 201, 600);

    assertThat(committed()).isEqualTo(zxids(1, 1, 600));
  }

  @Test
  void aGapInAllLogsIsAnError() throws IOException {
    log("a", 1, 3, 4);
    log("b", 1, 3, 4);

    assertThatThrownBy(this::committed).hasMessageContaining("from zxid 0x0 to 0x100000004");
  }
}
