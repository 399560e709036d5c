package dev.zkstore.internal.disk;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The file system itself. */
final class RealDisk implements Disk {
  @Override
  public Output append(Path file) throws IOException {
    return new OpenFile(file);
  }

  @Override
  public void createDirectory(Path directory) throws IOException {
    Files.createDirectories(directory);
  }

  @Override
  public void move(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void link(Path link, Path existing) throws IOException {
    Files.createLink(link, existing);
  }

  @Override
  public void delete(Path file) throws IOException {
    Files.deleteIfExists(file);
  }

  @Override
  public void syncDirectory(Path directory) throws IOException {
    if (canOpenDirectories()) {
      try (FileChannel channel = FileChannel.open(directory)) {
        force(channel, true);
      }
    }
  }

  /** False on Windows. */
  static boolean canOpenDirectories() {
    return File.separatorChar == '/';
  }

  /** A pending interrupt would close the channel, and tests often close a store with one. */
  private static void force(FileChannel channel, boolean metadata) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      channel.force(metadata);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static final class OpenFile extends Output {
    private final RandomAccessFile file;

    OpenFile(Path path) throws IOException {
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
      force(file.getChannel(), false);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
