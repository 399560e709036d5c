package dev.zkstore.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.disk.store.StoreOpener;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import java.io.BufferedReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Times whole runs of {@code log} and {@code verify}, each in a JVM with a 64 MB heap. Its name
 * keeps it out of the build: run it with {@code -Dtest=ScaleBenchmark}, and {@code -Dtxns=N,N} for
 * other sizes.
 */
class ScaleBenchmark {
  private static final int NODES = 10_000;

  @Test
  void logAndVerify(@TempDir Path folder) throws Exception {
    for (String size : System.getProperty("txns", "500000,5000000").split(",")) {
      int txns = Integer.parseInt(size);
      Path data = folder.resolve(size);
      write(data, txns);
      assertThat(time(txns, "log", data)).isEqualTo(txns);
      assertThat(time(txns, "verify", data)).isOne();
    }
  }

  /** Returns how many lines the command printed. */
  private static long time(int txns, String command, Path data) throws Exception {
    long start = System.nanoTime();
    Process process =
        Cli.process(List.of("-Xmx64m"), command, data).redirectError(Redirect.INHERIT).start();
    try (BufferedReader out = process.inputReader()) {
      long lines = out.lines().count();
      assertThat(process.waitFor()).isZero();
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.printf(
          "%-6s %,10d txns %7.2f s %6.2f us a txn%n", command, txns, seconds, seconds * 1e6 / txns);
      return lines;
    }
  }

  /** Writes of 100 bytes over a fixed set of nodes, rolled as ZooKeeper rolls by default. */
  private static void write(Path data, int txns) {
    DiskOptions options = new DiskOptions(null, false, 0, 100_000, 0, 0, "", true, 0, 1L);
    State state = State.EMPTY;
    StoreFiles files = StoreOpener.create(Disk.real(), options, data, new StartingPoint(state));
    Data value = Data.of("x".repeat(100));
    for (int i = 0; i < txns; i++) {
      String path = "/node-" + i % NODES;
      Op op =
          i < NODES
              ? new Op.Create(OpType.CREATE, path, value, Acl.OPEN, NodeMode.PERSISTENT, 0, i + 1)
              : new Op.SetData(OpType.SET_DATA, path, value, i / NODES);
      Txn txn = new Txn(i + 1, i, 1, i, op);
      state = state.apply(txn);
      files.append(txn, state);
      if (i % 1000 == 999) {
        files.commit();
      }
    }
    files.commit();
    files.close(state, false);
  }
}
