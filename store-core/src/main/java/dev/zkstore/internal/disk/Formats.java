package dev.zkstore.internal.disk;

import dev.zkstore.internal.jute.JuteIn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the readers and writers of both kinds of file agree on. */
public final class Formats {
  /** The most bytes in one log record or one field of a snapshot. */
  public static final int MAX_LENGTH = 256 << 20;

  public static final int LOG_MAGIC = 0x5A4B4C47;
  public static final int SNAPSHOT_MAGIC = 0x5A4B534E;
  public static final int VERSION = 2;
  public static final int DIGEST_VERSION = 2;
  public static final int FILE_HEADER = 16;

  /** A log record's checksum and length. */
  public static final int RECORD_HEADER = 12;

  public static final byte END_OF_RECORD = 0x42;

  /** The ACL key of {@code world:anyone} with all permissions, which needs no table entry. */
  public static final long OPEN_ACL_KEY = -1;

  /**
   * In place of ZooKeeper's -1, which no server reads, as the id in the header of a snapshot at
   * zxid 0. It says that the store has no {@code dataLogDir}, so that a folder without a log lacks
   * nothing.
   */
  public static final long LOGS_BESIDE = 0;

  private Formats() {}

  /** Words a length that no record or field can have. */
  public static String badLength(int length) {
    return "length of " + length + " (the limit is " + (MAX_LENGTH >> 20) + " MiB)";
  }

  public static boolean isLog(byte[] head) {
    return startsWith(head, LOG_MAGIC);
  }

  /** Whether a file that starts like this is a plain or a Snappy snapshot. */
  public static boolean isSnapshot(byte[] head) {
    return startsWith(head, SNAPSHOT_MAGIC) || isSnappy(head);
  }

  public static boolean isGzip(byte[] head) {
    return head.length >= 2 && head[0] == 0x1f && head[1] == (byte) 0x8b;
  }

  public static boolean isSnappy(byte[] head) {
    return head.length >= 8 && JuteIn.longAt(head, 0) == 0x82534E4150505900L;
  }

  /** The zxid of a log's first record, from the log's first 48 bytes or more. */
  public static long firstZxid(byte[] head) {
    int at = FILE_HEADER + RECORD_HEADER + TxnCodec.ZXID_AT;
    return head.length < at + 8 ? DataFile.UNKNOWN : JuteIn.longAt(head, at);
  }

  /** A file's first bytes: fewer than asked for if it is shorter. */
  public static byte[] head(Path file, int length) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(length);
    }
  }

  private static boolean startsWith(byte[] head, int magic) {
    return head.length >= 4 && JuteIn.intAt(head, 0) == magic;
  }
}
