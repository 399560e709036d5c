package dev.zkstore.internal.disk.log;

import static dev.zkstore.internal.disk.Formats.END_OF_RECORD;
import static dev.zkstore.internal.disk.Formats.FILE_HEADER;
import static dev.zkstore.internal.disk.Formats.RECORD_HEADER;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.disk.TxnCodec;
import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.internal.disk.log.LogEnding.Kind;
import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.jute.MalformedException;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Txn;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.Adler32;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the records of one log, which may still be growing. It needs no closing, and its
 * memory is one block or one record. What it says of a record holds until it moves.
 */
public final class LogReader {
  private static final byte[] MAGIC = {'Z', 'K', 'L', 'G'};

  /** What lies at the reader's position. */
  private enum Found {
    RECORD,
    NO_HEADER,
    NOTHING,
    ZERO_LENGTH,
    BAD_LENGTH,
    INCOMPLETE,
    BAD_CHECKSUM,
    BAD_TXN
  }

  private final DataFile file;
  private final FileWindow window;
  private final long decodeAfter;
  private final Adler32 adler = new Adler32();
  private @Nullable RecordSearch search;
  private int version;
  private long dbid;

  /** Where the next record begins; 0 until the header is read. */
  private long position;

  private long resumeAt = RecordSearch.NONE;
  private @Nullable LogEnding ending;
  private String badTxn = "";

  private long offset;
  private int payloadAt;
  private int length;
  private int bodyEnd;
  private long zxid = -1;
  private @Nullable Txn txn;

  /** Records up to {@code decodeAfter} are checksummed, but have no {@link #txn()}. */
  public LogReader(DataFile file, long decodeAfter) {
    this.file = file;
    this.window = new FileWindow(file);
    this.decodeAfter = decodeAfter;
  }

  /** A reader that has read the header. */
  public static LogReader open(DataFile file) {
    LogReader reader = new LogReader(file, -1);
    reader.readHeader();
    return reader;
  }

  /** Moves to the next record. If there is none, {@link #ending()} says why. */
  public boolean next() {
    if (read() == Found.RECORD) {
      return true;
    }
    // A live server may have filled in the record since, or do so while the rest is examined.
    // It writes in order, so a second look settles that.
    for (int look = 0; look < 2; look++) {
      window.forget();
      Found found = read();
      if (found == Found.RECORD) {
        return true;
      }
      ending = look == 0 ? classify(found) : ending;
    }
    return false;
  }

  /** Like {@link #next()}, but takes whatever is incomplete as not yet written, at no cost. */
  boolean nextIfWritten() {
    Found found = read();
    if (found == Found.RECORD) {
      return true;
    } else if (found == Found.BAD_CHECKSUM || found == Found.BAD_TXN) {
      return next();
    }
    window.forget();
    ending = end(Kind.CLEAN, "the end");
    return false;
  }

  /** After damage, moves on to the next valid record of the file. False if there is none. */
  public boolean skipDamage() {
    boolean more = ending().isDamage() && resumeAt >= 0;
    position = more ? resumeAt : position;
    return more;
  }

  /** After a bad checksum, the one that the record's bytes have. */
  public long actualChecksum() {
    return window.checksum(position + RECORD_HEADER, length);
  }

  public LogEnding ending() {
    return Objects.requireNonNull(ending, "the log has not ended");
  }

  public int version() {
    return version;
  }

  public long dbid() {
    return dbid;
  }

  public Txn txn() {
    return Objects.requireNonNull(txn, "no record was decoded");
  }

  public LogRecord record() {
    byte[] bytes = window.bytes();
    return new LogRecord(
        txn(),
        Arrays.copyOfRange(bytes, payloadAt + TxnCodec.HEADER, bodyEnd),
        hasDigest() ? new LogRecord.Digest(JuteIn.intAt(bytes, bodyEnd), digest()) : null);
  }

  public DataFile file() {
    return file;
  }

  public long offset() {
    return offset;
  }

  public long zxid() {
    return zxid;
  }

  public long time() {
    return JuteIn.longAt(window.bytes(), payloadAt + TxnCodec.TIME_AT);
  }

  /** Whether this repeats the zxid before it, as the error for an unreadable request may. */
  public boolean isRepeatedError(long lastZxid) {
    return zxid == lastZxid && JuteIn.intAt(window.bytes(), payloadAt + TxnCodec.TYPE_AT) == -1;
  }

  /** Words how the record does not follow a zxid. */
  public String outOfSequence(long lastZxid) {
    String problem =
        zxid > lastZxid
            ? "a gap in the zxids, with " + Zxids.between(lastZxid, zxid) + " missing,"
            : "zxid " + Texts.hex(zxid) + " is out of order";
    return new LogEnding(Kind.MALFORMED, file, offset, lastZxid, problem).message();
  }

  /** Whether the record has a digest of the version that we compute. */
  public boolean hasComparableDigest() {
    return hasDigest() && JuteIn.intAt(window.bytes(), bodyEnd) == Formats.DIGEST_VERSION;
  }

  public long digest() {
    return JuteIn.longAt(window.bytes(), bodyEnd + 4);
  }

  /** Appends the whole record, byte for byte. */
  void copyTo(JuteOut out) {
    out.writeRaw(window.bytes(), payloadAt - RECORD_HEADER, RECORD_HEADER + length + 1);
  }

  private boolean hasDigest() {
    return payloadAt + length - bodyEnd >= TxnCodec.DIGEST;
  }

  private boolean readHeader() {
    int at = window.load(0, FILE_HEADER);
    if (at < 0 || JuteIn.intAt(window.bytes(), at) != Formats.LOG_MAGIC) {
      return false;
    }
    version = JuteIn.intAt(window.bytes(), at + 4);
    dbid = JuteIn.longAt(window.bytes(), at + 8);
    position = FILE_HEADER;
    return true;
  }

  private Found read() {
    if (position == 0 && !readHeader()) {
      return Found.NO_HEADER;
    }
    int at = window.load(position, RECORD_HEADER);
    if (at < 0) {
      return position >= window.fileSize() ? Found.NOTHING : Found.INCOMPLETE;
    }
    long checksum = JuteIn.longAt(window.bytes(), at);
    length = JuteIn.intAt(window.bytes(), at + 8);
    if (length <= 0) {
      return length < 0 ? Found.BAD_LENGTH : checksum == 0 ? Found.NOTHING : Found.ZERO_LENGTH;
    }
    Found large = FileWindow.isSmall(length) ? Found.RECORD : checkLarge(checksum);
    if (large != Found.RECORD) {
      return large;
    }
    at = window.load(position, RECORD_HEADER + length + 1);
    byte[] bytes = window.bytes();
    if (at < 0 || bytes[at + RECORD_HEADER + length] != END_OF_RECORD) {
      return Found.INCOMPLETE;
    }
    payloadAt = at + RECORD_HEADER;
    adler.reset();
    adler.update(bytes, payloadAt, length);
    return adler.getValue() == checksum ? decode(bytes) : Found.BAD_CHECKSUM;
  }

  /** Memory is spent on a large record only once its length has proved right. */
  private Found checkLarge(long checksum) {
    if (window.peek(position + RECORD_HEADER + length) != END_OF_RECORD) {
      return Found.INCOMPLETE;
    } else if (length > Formats.MAX_LENGTH) {
      return Found.BAD_LENGTH;
    }
    boolean sound = window.checksum(position + RECORD_HEADER, length) == checksum;
    return sound ? Found.RECORD : Found.BAD_CHECKSUM;
  }

  private Found decode(byte[] bytes) {
    long next = length < TxnCodec.HEADER ? -1 : JuteIn.longAt(bytes, payloadAt + TxnCodec.ZXID_AT);
    if (next < 0) {
      badTxn = "no header with a valid zxid";
      return Found.BAD_TXN;
    }
    txn = null;
    if (next > decodeAfter) {
      JuteIn in = new JuteIn(bytes, payloadAt, length);
      try {
        txn = TxnCodec.read(in);
      } catch (MalformedException e) {
        badTxn = String.valueOf(e.getMessage());
        return Found.BAD_TXN;
      }
      bodyEnd = in.position();
    }
    zxid = next;
    offset = position;
    position += RECORD_HEADER + length + 1;
    return Found.RECORD;
  }

  private LogEnding classify(Found found) {
    resumeAt = RecordSearch.NONE;
    if (window.firstNonZero(position) < 0 || (found == Found.NO_HEADER && isCutHeader())) {
      if (position <= FILE_HEADER) {
        return end(Kind.EMPTY, "the log holds no record, as when a server stops while starting it");
      }
      // A checksum starts with zeros, so a few of them may be a record that was cut.
      return found == Found.INCOMPLETE
          ? end(Kind.TORN, "an incomplete last record")
          : end(Kind.CLEAN, "the end");
    }
    search = search == null ? new RecordSearch(window) : search;
    resumeAt = search.from(position + 1);
    if (found == Found.BAD_CHECKSUM) {
      boolean last = resumeAt < 0 && window.firstNonZero(position + RECORD_HEADER + length + 1) < 0;
      return end(last ? Kind.BAD_LAST_RECORD : Kind.BAD_CHECKSUM, "bad checksum");
    } else if (found == Found.NO_HEADER) {
      return end(Kind.MALFORMED, "no log header");
    } else if (found == Found.BAD_TXN) {
      return end(Kind.MALFORMED, "a record with " + badTxn);
    } else if (found == Found.BAD_LENGTH) {
      return end(Kind.MALFORMED, "a record " + Formats.badLength(length));
    }
    String what = found == Found.ZERO_LENGTH ? "record with a length of zero" : "record";
    return resumeAt == RecordSearch.NONE
        ? end(Kind.TORN, "an incomplete last " + what)
        : end(Kind.MALFORMED, "a broken " + what + " that others follow");
  }

  private boolean isCutHeader() {
    int matching = 0;
    while (matching < MAGIC.length && window.peek(matching) == MAGIC[matching]) {
      matching++;
    }
    return matching == MAGIC.length || window.firstNonZero(matching) < 0;
  }

  private LogEnding end(Kind kind, String problem) {
    return new LogEnding(kind, file, position, zxid, problem);
  }
}
