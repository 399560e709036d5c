package dev.zkstore.internal.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/** What a file is, by its first bytes. */
enum Content {
  SNAPSHOT,
  LOG,
  ZIP,
  TAR,
  TAR_GZ,
  OTHER;

  /** One tar header. */
  static final int HEAD = 512;

  static Content of(Path file) {
    byte[] head = head(file);
    if (Formats.isGzip(head)) {
      byte[] inner = unzippedHead(file);
      return Formats.isSnapshot(inner)
          ? SNAPSHOT
          : Formats.isLog(inner) ? LOG : isTar(inner) ? TAR_GZ : OTHER;
    } else if (Formats.isSnapshot(head)) {
      return SNAPSHOT;
    } else if (Formats.isLog(head)) {
      return LOG;
    } else if (has(head, 0, "PK\3\4") || has(head, 0, "PK\5\6")) {
      return ZIP;
    }
    return isTar(head) ? TAR : OTHER;
  }

  boolean isArchive() {
    return this == ZIP || this == TAR || this == TAR_GZ;
  }

  /** Pipes and empty files are not opened: one would block, and the other may be a store's lock. */
  static byte[] head(Path file) {
    try {
      return Files.isRegularFile(file) && Files.size(file) > 0
          ? Formats.head(file, HEAD)
          : new byte[0];
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  static ZkStoreException unreadable(Path file, Exception cause) {
    return Problems.of("Cannot read %s: %s", file, cause);
  }

  /** The first bytes, unpacked if they are gzipped. */
  static byte[] plainHead(Path file) {
    byte[] head = head(file);
    return Formats.isGzip(head) ? unzippedHead(file) : head;
  }

  private static byte[] unzippedHead(Path file) {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = new GZIPInputStream(raw)) {
      IOUtils.copyLarge(in, head, 0, HEAD);
    } catch (ZipException | EOFException damagedOrNotReallyGzip) {
      // What came before may still tell what it is.
    } catch (IOException e) {
      throw unreadable(file, e);
    }
    return head.toByteArray();
  }

  private static boolean isTar(byte[] head) {
    return has(head, 257, "ustar");
  }

  private static boolean has(byte[] head, int at, String magic) {
    return head.length >= at + magic.length()
        && new String(head, at, magic.length(), US_ASCII).equals(magic);
  }
}
