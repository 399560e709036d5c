package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The temporary folders of one source, which only their owner can enter. Safe on any thread. */
final class Scratch {
  /** The most that a source may expand to. Padding counts, though it takes no disk space. */
  static final long MAX_BYTES = 32L << 30;

  private static final int BLOCK = 64 << 10;
  private static final byte[] ZEROS = new byte[BLOCK];

  private final List<Path> folders = new ArrayList<>();
  private boolean closed;

  synchronized Path newFolder(Object packed) {
    if (closed) {
      throw Problems.of("Cannot unpack %s: read it before close()", packed);
    }
    try {
      Path folder = Files.createTempDirectory("zkstore-source-").toAbsolutePath().normalize();
      folders.add(folder);
      return folder;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  synchronized boolean holds(Path file) {
    return folders.stream().anyMatch(file::startsWith);
  }

  synchronized void close() {
    closed = true;
    folders.forEach(Disk.real()::discard);
  }

  /**
   * Copies a stream to a new file, in which a log's padding stays a hole.
   *
   * @return the length, or -1 if the stream is longer than the limit
   * @throws IOException only for a failure to read
   */
  static long fill(Path file, InputStream in, long limit) throws IOException {
    byte[] block = new byte[BLOCK];
    boolean reading = false;
    try {
      Files.createDirectories(file.getParent());
      try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
        for (long position = 0; ; ) {
          reading = true;
          int count = in.readNBytes(block, 0, BLOCK);
          reading = false;
          if (count == 0) {
            out.setLength(position);
            return position;
          } else if (position + count > limit) {
            return -1;
          } else if (!Arrays.equals(block, 0, count, ZEROS, 0, count)) {
            out.seek(position);
            out.write(block, 0, count);
          }
          position += count;
        }
      }
    } catch (IOException e) {
      if (reading) {
        throw e;
      }
      throw unwritable(e);
    }
  }

  private static ZkStoreException unwritable(IOException cause) {
    return Problems.of(
        "Cannot unpack into the temporary folder: %s. Make room there, name another with -Djava.io.tmpdir, or unpack the source yourself",
        cause);
  }
}
