package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.text.Problems;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * How a source's files are read: a listener hears how far, and logs may be gzipped. A log's reader
 * needs to seek, so such a log is unpacked when it is first read, and an old one that nothing needs
 * costs nothing.
 */
final class SourceReading {
  volatile Progress progress = (file, position, size) -> {};

  private final Scratch scratch;
  private long allowance = Scratch.MAX_BYTES;

  SourceReading(Scratch scratch) {
    this.scratch = scratch;
  }

  /** The same files under the same paths, to be read in this way. */
  List<DataFile> of(List<DataFile> files) {
    return files.stream().<DataFile>map(SourceFile::new).toList();
  }

  /** Also if it is named so and too little is left of it to tell. */
  static boolean isGzipped(DataFile log) {
    byte[] head = Content.head(log.path());
    return Formats.isGzip(head) || (log.path().toString().endsWith(".gz") && !Formats.isLog(head));
  }

  private synchronized DataFile unpack(DataFile log) {
    Path copy = scratch.newFolder(log).resolve("log");
    try (InputStream raw = Files.newInputStream(log.path());
        InputStream in = new GZIPInputStream(raw, 64 << 10)) {
      long length = Scratch.fill(copy, in, allowance);
      if (length < 0) {
        throw Problems.of(
            "With %s, the gzipped logs expand to more than the limit of %s GiB. Unpack them yourself",
            log, Scratch.MAX_BYTES >> 30);
      }
      allowance -= length;
      return new DataFile(copy, log.zxid(), log.toString());
    } catch (IOException e) {
      throw Problems.of(
          "Cannot unpack %s: %s. If it was cut short, copy it again; or save what is left of it with zcat",
          log, e);
    }
  }

  private final class SourceFile extends DataFile {
    private final DataFile found;
    private @Nullable DataFile plain;

    SourceFile(DataFile found) {
      super(found.path(), found.zxid(), found.toString());
      this.found = found;
    }

    @Override
    public InputStream open() throws IOException {
      long size = path().toFile().length();
      return new FileInputStream(path().toFile()) {
        private long position;

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
          int count = super.read(into, offset, length);
          position += Math.max(0, count);
          progress.read(found.toString(), position, size);
          return count;
        }
      };
    }

    @Override
    public Extent read(long position, byte[] buffer) {
      Extent extent = plain().read(position, buffer);
      long size = extent.fileSize();
      progress.read(found.toString(), Math.min(size, position + extent.filled()), size);
      return extent;
    }

    private synchronized DataFile plain() {
      if (plain == null) {
        plain = isGzipped(found) ? unpack(found) : found;
      }
      return plain;
    }
  }
}
