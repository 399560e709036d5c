package dev.zkstore.internal.disk.snapshot;

import dev.zkstore.internal.jute.MalformedException;
import dev.zkstore.internal.text.Problems;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyOutputStream;

/** The only class that names snappy-java, which therefore loads on first use. */
final class SnappyStreams {
  private SnappyStreams() {}

  static OutputStream writing(OutputStream out) {
    requireLibrary();
    return new SnappyOutputStream(out);
  }

  static InputStream reading(InputStream in) throws IOException {
    requireLibrary();
    in.skipNBytes(16);
    return new Chunks(new DataInputStream(in));
  }

  private static void requireLibrary() {
    try {
      Snappy.maxCompressedLength(0);
    } catch (LinkageError | SnappyError e) {
      throw Problems.of(
          "Cannot load Snappy's native library (%s), which is unpacked into the temporary folder %s. With -Dorg.xerial.snappy.tempdir, name a folder in which files can be written and run",
          e, System.getProperty("org.xerial.snappy.tempdir", System.getProperty("java.io.tmpdir")));
    }
  }

  /** The library's own stream allocates whatever length a damaged chunk claims. */
  private static final class Chunks extends InputStream {
    /** ZooKeeper's chunks hold 32 KiB. */
    private static final int MAX_CHUNK = 1 << 20;

    private final DataInputStream in;
    private InputStream chunk = nullInputStream();

    Chunks(DataInputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      return fill() ? chunk.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return fill() ? chunk.read(into, offset, length) : -1;
    }

    private boolean fill() throws IOException {
      while (chunk.available() == 0) {
        int high = in.read();
        if (high < 0) {
          return false;
        }
        int length = high << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
        if (length <= 0 || length > MAX_CHUNK) {
          throw new MalformedException("a Snappy chunk of " + length + " bytes");
        }
        byte[] compressed = new byte[length];
        in.readFully(compressed);
        if (!Snappy.isValidCompressedBuffer(compressed)) {
          throw new MalformedException("a broken Snappy chunk");
        }
        chunk = new ByteArrayInputStream(Snappy.uncompress(compressed));
      }
      return true;
    }
  }
}
