package dev.zkstore.internal.seed.cache;

import dev.zkstore.internal.disk.FileMarks;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Tells whether a file or folder is still as it was. Programs set the time of modification as they
 * like, so only the time of the last change of status ({@code ctime}) proves anything. Where there
 * is none, or it is so new that the next change could get the same, the content is compared too.
 */
final class Stamp {
  /** Several ticks of a kernel's clock for files. */
  private static final long STEP_MILLIS = 50;

  /** FAT, exFAT and some mounts of other machines keep no finer times, and make up the ctime. */
  private static final int COARSE_NANOS = 10_000_000;

  private final Path path;
  private final Map<String, Object> attributes;
  private final long checksum;
  private volatile boolean settled;

  /** Take it before the file is read. */
  Stamp(Path path) {
    this.path = path;
    attributes = attributes(path);
    settled = attributes.isEmpty() || nextChangeWouldShow();
    checksum = settled ? 0 : checksum();
  }

  boolean holds() {
    if (settled) {
      return attributes(path).equals(attributes);
    }
    boolean provable = nextChangeWouldShow();
    boolean same = attributes(path).equals(attributes) && checksum() == checksum;
    settled = provable && same;
    return same;
  }

  private boolean nextChangeWouldShow() {
    return attributes.get(FileMarks.CTIME) instanceof FileTime changed
        && changed.to(TimeUnit.NANOSECONDS) % COARSE_NANOS != 0
        && System.currentTimeMillis() - changed.toMillis() > STEP_MILLIS;
  }

  /** Empty if there is no such file. */
  private static Map<String, Object> attributes(Path path) {
    try {
      return FileMarks.of(path);
    } catch (IOException missing) {
      return Map.of();
    }
  }

  /** Of a file's bytes or a folder's names. If it cannot be read, the load will say why. */
  private long checksum() {
    try {
      if (Files.isDirectory(path)) {
        return sumOfNames();
      }
      return Files.isRegularFile(path) ? FileMarks.checksum(Files.newInputStream(path)) : 0;
    } catch (IOException | DirectoryIteratorException unreadable) {
      return -1;
    }
  }

  private long sumOfNames() throws IOException {
    long sum = 0;
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      for (Path entry : entries) {
        sum += entry.hashCode();
      }
    }
    return sum;
  }
}
