package dev.zkstore.internal.disk.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.Adler32;

/** A snapshot's bytes, in large blocks that are parsed in place and checksummed in bulk. */
final class SnapshotInput {
  private static final int BLOCK = 256 << 10;

  private final InputStream in;
  private final long size;
  private final Adler32 adler = new Adler32();
  private byte[] bytes;
  private int position;
  private int limit;
  private int summed;
  private long discarded;

  /** The size is that of the stream, or -1 if it is compressed. */
  SnapshotInput(InputStream in, long size) {
    this.in = in;
    this.size = size;
    this.bytes = new byte[size < 0 ? BLOCK : (int) Math.min(BLOCK, size + 1)];
  }

  /** The block, which is valid until more bytes are asked for. */
  byte[] bytes() {
    return bytes;
  }

  /** How many bytes have been consumed. */
  long offset() {
    return discarded + position;
  }

  /** Brings the next bytes into the block without consuming them. Returns where they start. */
  int peek(int length) throws IOException {
    if (limit - position < length
        && ((size >= 0 && length > size - offset()) || available(length) < length)) {
      throw new MalformedException("the file ends too early");
    }
    return position;
  }

  /** Consumes the next bytes. Returns where they start in the block. */
  int take(int length) throws IOException {
    position = peek(length) + length;
    return position - length;
  }

  int readInt() throws IOException {
    int at = take(4);
    return JuteIn.intAt(bytes, at);
  }

  long readLong() throws IOException {
    int at = take(8);
    return JuteIn.longAt(bytes, at);
  }

  /** A string, in which null counts as empty. */
  String readString() throws IOException {
    int length = Math.max(0, checkLength(readInt()));
    int at = take(length);
    return new String(bytes, at, length, UTF_8);
  }

  static int checkLength(int length) {
    if (length < -1 || length > Formats.MAX_LENGTH) {
      throw new MalformedException("a field " + Formats.badLength(length));
    }
    return length;
  }

  /** Checks the seal that comes next, which covers every byte before it. */
  void readSeal() throws IOException {
    sum();
    long expected = adler.getValue();
    int at = peek(13);
    if (JuteIn.longAt(bytes, at) != expected
        || JuteIn.intAt(bytes, at + 8) != 1
        || bytes[at + 12] != '/') {
      throw new MalformedException("bad checksum");
    }
    position += 13;
  }

  /** How many bytes are left, counting no further than {@code wanted}. */
  int available(int wanted) throws IOException {
    if (limit - position < wanted) {
      sum();
      System.arraycopy(bytes, position, bytes, 0, limit - position);
      discarded += position;
      limit -= position;
      position = 0;
      summed = 0;
    }
    while (limit - position < wanted) {
      // Growing only when full keeps a false length in a compressed file from taking memory.
      if (limit == bytes.length) {
        bytes = Arrays.copyOf(bytes, (int) Math.min(2L * bytes.length, (long) wanted + BLOCK));
      }
      int count = in.read(bytes, limit, Math.min(BLOCK, bytes.length - limit));
      if (count < 0) {
        break;
      }
      limit += count;
    }
    return Math.min(wanted, limit - position);
  }

  private void sum() {
    adler.update(bytes, summed, position - summed);
    summed = position;
  }
}
