package dev.zkstore.internal.disk;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A log or a snapshot, ordered by the zxid at which it begins. */
public class DataFile implements Comparable<DataFile> {
  /** The zxid of a snapshot whose name does not give one. */
  public static final long UNKNOWN = -1;

  private final Path path;
  private final long zxid;
  private final String label;

  /** The label is what messages call the file, which for an unpacked one is not its path. */
  public DataFile(Path path, long zxid, String label) {
    this.path = path;
    this.zxid = zxid;
    this.label = label;
  }

  public DataFile(Path path, long zxid) {
    this(path, zxid, path.toString());
  }

  public Path path() {
    return path;
  }

  public long zxid() {
    return zxid;
  }

  /** All the bytes in order, which is how a snapshot is read. */
  public InputStream open() throws IOException {
    return new FileInputStream(path().toFile());
  }

  /** Fills as much of a buffer as the file allows from a position, and keeps nothing open. */
  public Extent read(long position, byte[] buffer) {
    try (RandomAccessFile file = new RandomAccessFile(path().toFile(), "r")) {
      long size = file.length();
      int wanted = (int) Math.max(0, Math.min(buffer.length, size - position));
      file.seek(position);
      int filled = 0;
      while (filled < wanted) {
        int count = file.read(buffer, filled, wanted - filled);
        if (count < 0) {
          return new Extent(filled, position + filled);
        }
        filled += count;
      }
      return new Extent(filled, size);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** How many bytes a read gave, and how long the file was then. */
  public record Extent(int filled, long fileSize) {}

  public ZkStoreException unreadable(IOException cause) {
    return new ZkStoreException(
        Files.exists(path())
            ? "Cannot read " + this + ": " + Texts.printable(cause.toString())
            : this
                + " is no longer there. A purge deletes old files, and temporary ones go when their"
                + " store or archive is closed: read them before that",
        cause);
  }

  @Override
  public int compareTo(DataFile other) {
    return zxid != other.zxid ? Long.compare(zxid, other.zxid) : other.path.compareTo(path);
  }

  @Override
  public String toString() {
    return Texts.printable(label);
  }
}
