package dev.zkstore.internal.disk;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** What shows that a file has changed. */
public final class FileMarks {
  /** The time of the last change of status, which no program can set. Only Unix has it. */
  public static final String CTIME = "ctime";

  private FileMarks() {}

  /** Its size, times and identity, by their names as attributes. */
  public static Map<String, Object> of(Path path) throws IOException {
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    return Files.readAttributes(
        path, (unix ? "unix:ctime," : "") + "size,lastModifiedTime,fileKey");
  }

  /** Reads the stream to its end, and closes it. */
  public static long checksum(InputStream content) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(content, new CRC32())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }
}
