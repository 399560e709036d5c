package dev.zkstore.internal.disk;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The file system itself. It syncs through {@link AsynchronousFileChannel}, which alone is not
 * closed by an interrupt of the thread that waits for it.
 */
final class RealDisk implements Disk {
  static final boolean WINDOWS = File.separatorChar == '\\';

  /** How long Windows is given to let go of a file. A virus scanner holds one for a moment. */
  private static final long PATIENCE_NANOS = 1_000_000_000;

  private static final long RETRY_NANOS = 10_000_000;

  private final boolean ownerOnly;

  RealDisk(boolean ownerOnly) {
    this.ownerOnly = ownerOnly;
  }

  @Override
  public Disk with(Privacy privacy) {
    return new RealDisk(privacy.isPrivate());
  }

  @Override
  public Output append(Path file) throws IOException {
    if (ownerOnly && !Files.exists(file)) {
      Files.createFile(file, Privacy.ownerOnly(false));
    }
    return OpenFile.at(file);
  }

  @Override
  public void createDirectory(Path directory) throws IOException {
    if (ownerOnly) {
      Files.createDirectories(directory, Privacy.ownerOnly(true));
    } else {
      Files.createDirectories(directory);
    }
  }

  @Override
  public void move(Path from, Path to) throws IOException {
    for (long start = System.nanoTime(); ; ) {
      try {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        return;
      } catch (FileSystemException e) {
        pauseOrThrow(e, start);
      }
    }
  }

  @Override
  public void link(Path link, Path existing) throws IOException {
    Files.createLink(link, existing);
  }

  @Override
  public void delete(Path file) throws IOException {
    for (long start = System.nanoTime(); ; ) {
      try {
        Files.deleteIfExists(file);
        return;
      } catch (FileSystemException e) {
        pauseOrThrow(e, start);
      }
    }
  }

  private static void pauseOrThrow(FileSystemException refusal, long start) throws IOException {
    if (!WINDOWS || !Disk.mayBeHeldOpen(refusal) || System.nanoTime() - start > PATIENCE_NANOS) {
      throw refusal;
    }
    LockSupport.parkNanos(RETRY_NANOS);
  }

  @Override
  public void syncDirectory(Path directory) throws IOException {
    if (!WINDOWS) {
      try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory)) {
        channel.force(true);
      }
    }
  }

  private static final class OpenFile extends Output {
    private final Path path;
    private final RandomAccessFile file;
    private @Nullable AsynchronousFileChannel syncer;

    static Output at(Path path) throws IOException {
      return new OpenFile(path);
    }

    private OpenFile(Path path) throws IOException {
      this.path = path;
      file = new RandomAccessFile(path.toFile(), "rw");
      file.seek(file.length());
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      file.write(bytes, offset, length);
    }

    @Override
    public void setLength(long length) throws IOException {
      file.setLength(length);
    }

    @Override
    public void sync() throws IOException {
      if (WINDOWS) {
        // There a channel would start threads, and do no less work.
        file.getFD().sync();
        return;
      } else if (syncer == null) {
        syncer = AsynchronousFileChannel.open(path, StandardOpenOption.WRITE);
      }
      syncer.force(false);
    }

    @Override
    public void close() throws IOException {
      try (file) {
        if (syncer != null) {
          syncer.close();
        }
      }
    }
  }
}
