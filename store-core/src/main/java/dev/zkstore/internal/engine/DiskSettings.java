package dev.zkstore.internal.engine;

import dev.zkstore.internal.config.SettingsReader;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.disk.store.StoreFiles;
import dev.zkstore.internal.disk.store.StoreOpener;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a store's files are written, and whether they are new.
 *
 * @param directory null if the files are temporary
 * @param purgeIntervalMillis 0 if old files are never purged
 * @param reopens whether the directory holds data already
 */
public record DiskSettings(
    @Nullable Path directory, DiskOptions options, long purgeIntervalMillis, boolean reopens) {
  private static final long KIB = 1024;
  private static final long MAX_KIB = Long.MAX_VALUE / KIB;

  public static DiskSettings read(SettingsReader reader, StoreConfig config) {
    Path dataDir = config.dataDir();
    boolean forceSync = reader.flag("forceSync", dataDir != null);
    DiskOptions options =
        new DiskOptions(
            dataLogDir(reader, config),
            forceSync,
            reader.integer("preAllocSize", forceSync ? 65_536 : 0, 0) * KIB,
            reader.integer("snapCount", 100_000, 2),
            reader.number("snapSizeLimitInKb", 4_194_304, -MAX_KIB, MAX_KIB) * KIB,
            reader.number("txnLogSizeLimitInKb", -1, -MAX_KIB, MAX_KIB) * KIB,
            reader.choice("snapshot.compression.method", List.of("", "gz", "snappy")),
            reader.flag("digest.enabled", true),
            Math.max(3, reader.integer("autopurge.snapRetainCount", 3, 0)),
            config.randomSeed());
    long purgeInterval = reader.integer("autopurge.purgeInterval", 0, 0) * 3_600_000L;
    boolean reopens = dataDir != null && StoreOpener.holdsData(dataDir, options);
    if (reopens && !config.seeds().isEmpty()) {
      throw Problems.of(
          "The dataDir %s already holds data, so it cannot also start from the seeds %s. Leave the seeds out to reopen it, or name an empty directory",
          dataDir, config.seeds());
    }
    return new DiskSettings(config.directory(), options, purgeInterval, reopens);
  }

  private static @Nullable Path dataLogDir(SettingsReader reader, StoreConfig config) {
    String text = reader.text("dataLogDir");
    if (text != null && config.dataDir() == null) {
      throw new ZkStoreException(
          "The setting dataLogDir needs a dataDir too: without one, the logs could not be found again");
    }
    try {
      return text == null ? null : Path.of(text).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw SettingsReader.invalid("dataLogDir", String.valueOf(text), "a path");
    }
  }

  /** Reopens the files, or begins new ones at {@code start}. */
  public StoreFiles open(Disk disk, StartingPoint start) {
    if (directory == null) {
      return StoreOpener.temporary(disk, options, start);
    }
    return reopens
        ? StoreOpener.reopen(disk, options, directory)
        : StoreOpener.create(disk, options, directory, start);
  }
}
