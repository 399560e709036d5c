package dev.zkstore.internal.disk;

import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.restore.Restored;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.disk.store.StoreOpener;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.StateBuilder;
import dev.zkstore.internal.state.StoredStat;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.FileUtils;

/**
 * Times the engine alone: restores in fresh JVMs with default flags, and appends. The arguments are
 * the numbers of nodes and of logged writes, and perhaps a folder in which to keep the files.
 */
public final class DiskBenchmark {
  private static final int RUNS = 5;
  private static final int GROUP = 1000;

  private DiskBenchmark() {}

  public static void main(String[] args) throws Exception {
    int nodes = Integer.parseInt(args[0]);
    int writes = Integer.parseInt(args[1]);
    Path folder = args.length > 2 ? Path.of(args[2]) : Files.createTempDirectory("disk-benchmark");
    try {
      write(folder.resolve("large"), nodes, writes);
      write(folder.resolve("small"), nodes / 10, 0);
      report("restore " + nodes + " nodes and " + writes + " writes", folder.resolve("large"));
      report("restore " + nodes / 10 + " nodes", folder.resolve("small"));
      append(folder.resolve("append"), writes);
    } finally {
      if (args.length == 2) {
        FileUtils.deleteDirectory(folder.toFile());
      }
    }
  }

  private static String path(int node) {
    return "/group-" + node / GROUP + "/node-" + node % GROUP;
  }

  private static void write(Path directory, int nodes, int writes) {
    Random random = new Random(1);
    StateBuilder builder = new StateBuilder();
    builder.add("/", new byte[0], Acl.OPEN, StoredStat.created(0, 0, 0));
    for (int i = 0; i < nodes; i++) {
      StoredStat stat = StoredStat.created(i + 1, i, 0);
      if (i % GROUP == 0) {
        builder.add("/group-" + i / GROUP, new byte[0], Acl.OPEN, stat);
      }
      builder.add(path(i), value(random), Acl.OPEN, stat);
    }
    State state = builder.build(nodes);
    DiskOptions options = new Options().snapCount(Integer.MAX_VALUE).build();
    StoreFiles files =
        StoreOpener.create(Disk.real(), options, directory, new StartingPoint(state));
    for (int i = 0; i < writes; i++) {
      Op op =
          new Op.SetData(OpType.SET_DATA, path(random.nextInt(nodes)), Data.of(value(random)), i);
      Txn txn = new Txn(state.zxid() + 1, i, 1, i, op);
      state = state.apply(txn);
      files.append(txn, state);
    }
    files.close(state, false);
  }

  private static byte[] value(Random random) {
    byte[] value = new byte[100];
    random.nextBytes(value);
    return value;
  }

  private static void report(String work, Path directory) throws IOException {
    long[] millis = new long[RUNS];
    for (int i = 0; i < RUNS; i++) {
      Process process = Forked.start(List.of(), OneRestore.class, directory.toString());
      millis[i] = Long.parseLong(process.inputReader().readLine());
    }
    Arrays.sort(millis);
    System.out.printf("%s: median %d ms of %s%n", work, millis[RUNS / 2], Arrays.toString(millis));
  }

  private static void append(Path directory, int writes) {
    DiskOptions options = new Options().snapCount(Integer.MAX_VALUE).build();
    StoreFiles files =
        StoreOpener.create(Disk.real(), options, directory, new StartingPoint(State.EMPTY));
    Op op = new Op.SetData(OpType.SET_DATA, path(123_456), Data.of(new byte[100]), 1);
    long[] nanos = new long[RUNS];
    long zxid = 0;
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      for (int i = 1; i <= writes; i++) {
        files.append(new Txn(++zxid, i, 1, i, op), State.EMPTY);
        if (i % 500 == 0) {
          files.commit();
        }
      }
      nanos[run] = (System.nanoTime() - start) / writes;
    }
    files.close(State.EMPTY, false);
    Arrays.sort(nanos);
    System.out.printf("append, committing every 500: median %d ns per txn%n", nanos[RUNS / 2]);
  }

  /** Prints how many milliseconds one restore took. */
  static final class OneRestore {
    public static void main(String[] args) {
      long start = System.nanoTime();
      Restored restored = Source.open(Path.of(args[0])).restore(Point.latest());
      long millis = (System.nanoTime() - start) / 1_000_000;
      System.out.println(restored.warnings().isEmpty() ? millis : restored.warnings());
    }
  }
}
