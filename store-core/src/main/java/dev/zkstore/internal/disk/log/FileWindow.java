package dev.zkstore.internal.disk.log;

import dev.zkstore.internal.disk.DataFile;
import java.util.Arrays;
import java.util.zip.Adler32;

/** A block of a file in memory, moved on demand. The file is open only while the block moves. */
final class FileWindow {
  private static final int FIRST_BLOCK = 8 << 10;
  private static final int BLOCK = 256 << 10;
  private static final byte[] ZEROS = new byte[4096];

  private final DataFile file;
  private byte[] bytes = new byte[FIRST_BLOCK];
  private long start;
  private int filled;
  private long fileSize;

  FileWindow(DataFile file) {
    this.file = file;
  }

  /** The block, which is valid until the next {@link #load}. */
  byte[] bytes() {
    return bytes;
  }

  /** The file's length when it was last read. */
  long fileSize() {
    return fileSize;
  }

  /** Whether a range fits without the block growing past its usual size. */
  static boolean isSmall(int length) {
    return length <= BLOCK;
  }

  /** Brings a range into the block. Returns where it starts there, or -1 if the file ends in it. */
  int load(long position, int length) {
    if (position < start || position + length > start + filled) {
      int capacity = Math.max(length, fileSize > FIRST_BLOCK ? BLOCK : FIRST_BLOCK);
      if (capacity != bytes.length) {
        bytes = new byte[capacity];
      }
      DataFile.Extent extent = file.read(position, bytes);
      start = position;
      filled = extent.filled();
      fileSize = extent.fileSize();
    }
    return position + length > start + filled ? -1 : (int) (position - start);
  }

  /** Makes the next load read the file, which another process may be writing. */
  void forget() {
    filled = 0;
  }

  /** One byte, or -1 past the end. The block stays where it is. */
  int peek(long position) {
    if (position >= start && position < start + filled) {
      return bytes[(int) (position - start)] & 0xff;
    }
    byte[] one = new byte[1];
    return file.read(position, one).filled() == 1 ? one[0] & 0xff : -1;
  }

  /** The Adler-32 of a range, read block by block; -1 if the file ends in it. */
  long checksum(long position, int length) {
    Adler32 adler = new Adler32();
    for (int done = 0; done < length; ) {
      int step = Math.min(BLOCK, length - done);
      int at = load(position + done, step);
      if (at < 0) {
        return -1;
      }
      adler.update(bytes, at, step);
      done += step;
    }
    return adler.getValue();
  }

  /** The first position from this one that does not hold a zero, or -1. */
  long firstNonZero(long from) {
    for (long position = from; ; ) {
      int at = load(position, 1);
      if (at < 0) {
        return -1;
      }
      int step = Math.min(ZEROS.length, filled - at);
      int found = Arrays.mismatch(bytes, at, at + step, ZEROS, 0, step);
      if (found >= 0) {
        return position + found;
      }
      position += step;
    }
  }
}
