package dev.zkstore.internal.disk.log;

import static dev.zkstore.internal.disk.Formats.RECORD_HEADER;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.disk.NewFile;
import dev.zkstore.internal.disk.TxnCodec;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.model.Txn;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.Adler32;
import org.jspecify.annotations.Nullable;

/** Buffers records, and writes them to one log after another. */
public final class LogWriter implements Closeable {
  /** A batch of large records is written as it comes, so that it does not fill the heap. */
  public static final int MAX_BUFFERED = 1 << 20;

  /** As in ZooKeeper, a padded log always has this many zeros left. */
  private static final int PADDING_MARGIN = 4096;

  private final Disk disk;
  private final DiskOptions options;
  private final Adler32 adler = new Adler32();
  private JuteOut buffer = new JuteOut(512);
  private Disk.@Nullable Output output;
  private long written;
  private long padded;
  private boolean unsynced;

  /** A txn that no reader would accept. The disk is not at fault. */
  public static final class TxnTooLong extends IOException {
    private static final long serialVersionUID = 1;

    TxnTooLong(int length) {
      super(
          "a txn of %s bytes is too long to be read back (the limit is %s MiB)"
              .formatted(length, Formats.MAX_LENGTH >> 20));
    }
  }

  public LogWriter(Disk disk, DiskOptions options) {
    this.disk = disk;
    this.options = options;
  }

  /** Buffers a record, whether or not a log has been begun. Returns its length. */
  public int append(Txn txn, long digest) throws IOException {
    int start = buffer.reserve(RECORD_HEADER);
    TxnCodec.write(buffer, txn, options.digests(), digest);
    int length = buffer.size() - start - RECORD_HEADER;
    if (length > Formats.MAX_LENGTH) {
      buffer.truncate(start);
      throw new TxnTooLong(length);
    }
    adler.reset();
    adler.update(buffer.array(), start + RECORD_HEADER, length);
    JuteOut.putLong(buffer.array(), start, adler.getValue());
    JuteOut.putInt(buffer.array(), start + 8, length);
    buffer.writeByte(Formats.END_OF_RECORD);
    return buffer.size() - start;
  }

  /** Adds a reader's current record as it is. */
  public void copy(LogReader reader) throws IOException {
    reader.copyTo(buffer);
    if (buffered() >= MAX_BUFFERED) {
      flush();
    }
  }

  public int buffered() {
    return buffer.size();
  }

  /** Forgets all but the first bytes of the buffer. */
  public void dropBufferAfter(int length) {
    buffer.truncate(length);
  }

  public boolean isOpen() {
    return output != null;
  }

  /** Opens a new log. It never exists without its header, which would stop ZooKeeper's boot. */
  public void begin(Path file) throws IOException {
    JuteOut header = new JuteOut(Formats.FILE_HEADER);
    header.writeInt(Formats.LOG_MAGIC).writeInt(Formats.VERSION).writeLong(0);
    try (NewFile created = new NewFile(disk, file, options.forceSync())) {
      created.stream().write(header.array(), 0, header.size());
      created.publish();
    }
    output = disk.append(file);
    written = header.size();
    padded = written;
  }

  /** Hands the buffer to the operating system, in one write. */
  public void flush() throws IOException {
    if (buffer.size() == 0) {
      return;
    }
    Disk.Output file = Objects.requireNonNull(output);
    long end = written + buffer.size();
    long step = options.preAllocBytes();
    if (step > 0 && end + PADDING_MARGIN >= padded) {
      padded += ((end + PADDING_MARGIN - padded) / step + 1) * step;
      file.setLength(padded);
    }
    file.write(buffer.array(), 0, buffer.size());
    written = end;
    unsynced = true;
    if (buffer.array().length > 4 * MAX_BUFFERED) {
      buffer = new JuteOut(MAX_BUFFERED);
    }
    buffer.truncate(0);
  }

  /** Flushes, and waits for the disk if the options say so. */
  public void commit() throws IOException {
    flush();
    if (unsynced && options.forceSync() && output != null) {
      output.sync();
    }
    unsynced = false;
  }

  /** Commits, trims the padding and closes the log, if one is open. */
  public void finish() throws IOException {
    commit();
    if (output != null && padded > written) {
      output.setLength(written);
    }
    close();
  }

  /** Lets go of the file as it is. */
  @Override
  public void close() throws IOException {
    Disk.Output open = output;
    output = null;
    if (open != null) {
      open.close();
    }
  }
}
