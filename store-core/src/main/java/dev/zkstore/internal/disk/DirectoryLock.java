package dev.zkstore.internal.disk;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a second store out of a directory. The operating system holds the lock, so it ends with its
 * process, however that ends.
 *
 * <p>POSIX drops a process's lock when the process closes any descriptor of the file, so a rival in
 * this JVM must not even open it. It is stopped first by a shared lock on the directory itself,
 * which matters only as an entry in the JVM's own table of locks.
 */
public final class DirectoryLock implements Closeable {
  public static final String NAME = "zkstore.lock";

  private final Path file;
  private @Nullable FileChannel guard;
  private @Nullable FileChannel channel;
  private boolean held;

  private DirectoryLock(Path directory) {
    file = directory.resolve(NAME);
  }

  /**
   * Locks a directory that exists.
   *
   * @throws ZkStoreException if a store is using it
   */
  public static DirectoryLock acquire(Path directory) throws IOException {
    DirectoryLock lock = new DirectoryLock(directory);
    try {
      lock.take(directory);
    } finally {
      if (!lock.held) {
        lock.close();
      }
    }
    if (!lock.held) {
      throw Problems.of(
          "%s is in use by another store. Close that one, or choose another directory", directory);
    }
    return lock;
  }

  /** Refuses a directory that a live store has, so that a caller may empty it. */
  public static void requireFree(Path directory) {
    try {
      if (Files.exists(directory.resolve(NAME))) {
        acquire(directory).close();
      }
    } catch (IOException e) {
      throw Problems.of("Cannot lock %s: %s", directory, e);
    }
  }

  private void take(Path directory) throws IOException {
    try {
      if (!RealDisk.WINDOWS) {
        guard = FileChannel.open(directory);
        guard.tryLock(0, Long.MAX_VALUE, true);
      }
      try {
        Files.createFile(file);
      } catch (FileAlreadyExistsException inUseOrLeftByAKilledStore) {
        // The lock decides which.
      }
      // An owner deletes the file as it leaves, and a lock on a deleted file keeps nobody out.
      Object before = identity();
      channel = FileChannel.open(file, StandardOpenOption.WRITE);
      held = channel.tryLock() != null && Objects.equals(before, identity());
    } catch (OverlappingFileLockException | NoSuchFileException anotherStoreHasIt) {
      held = false;
    }
  }

  private @Nullable Object identity() throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  @Override
  @SuppressWarnings("UnusedVariable")
  public void close() throws IOException {
    FileChannel outer = guard;
    FileChannel inner = channel;
    try (outer;
        inner) {
      if (held) {
        held = false;
        Disk.real().discard(file);
      }
    }
  }
}
