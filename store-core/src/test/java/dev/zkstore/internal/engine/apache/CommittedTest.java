package dev.zkstore.internal.engine.apache;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.internal.disk.Options;
import dev.zkstore.internal.disk.SimulatedDisk;
import dev.zkstore.internal.disk.Warnings;
import dev.zkstore.internal.disk.Workload;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.disk.store.StoreOpener;
import dev.zkstore.internal.state.State;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommittedTest {
  @Test
  void oneFailedPurgeDoesNotCancelTheLaterOnes(@TempDir Path temp) throws Exception {
    SimulatedDisk disk = new SimulatedDisk(temp);
    Workload workload = Workload.random(1, 20);
    StoreFiles files =
        StoreOpener.create(
            disk,
            new Options().snapCount(2).build(),
            temp.resolve("data"),
            new StartingPoint(State.EMPTY));
    workload.writeTo(files, 0, 20);
    files.snapshot(workload.last());
    CountDownLatch attempts = new CountDownLatch(3);
    disk.hook(
        step -> {
          attempts.countDown();
          throw new IOException("Input/output error");
        });
    Committed committed = new Committed(files, List.of(temp.resolve("member")));

    try (Warnings warnings = new Warnings()) {
      committed.follow(() -> {}, 1);

      assertThat(attempts.await(60, SECONDS)).isTrue();
      assertThat(warnings.all()).first().asString().contains("Input/output error");
      committed.abandon();
    } finally {
      files.close(workload.last(), false);
    }
  }
}
