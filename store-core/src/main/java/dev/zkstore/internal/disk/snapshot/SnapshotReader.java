package dev.zkstore.internal.disk.snapshot;

import static dev.zkstore.internal.jute.JuteIn.intAt;
import static dev.zkstore.internal.jute.JuteIn.longAt;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.disk.DataFile;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.jute.MalformedException;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.StateBuilder;
import dev.zkstore.internal.state.StoredStat;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Reads one snapshot, plain or compressed, and checks its seals. */
public final class SnapshotReader {
  private static final int LAST_ZXID_SECTION = 21;
  private static final byte[] NO_DATA = new byte[0];
  private static final byte[] CONFIG = ZPaths.CONFIG.getBytes(UTF_8);

  private final SnapshotInput in;
  private final StateBuilder builder = new StateBuilder();
  private final Map<Long, List<Acl>> acls = new HashMap<>();
  private long lastKey = Formats.OPEN_ACL_KEY;
  private List<Acl> lastAcl = Acl.OPEN;
  private boolean lacksAcls;
  private long highestStat;
  private long configZxid;
  private long statedEnd = -1;
  private long digestZxid = -1;
  private long digest;

  private SnapshotReader(SnapshotInput in) {
    this.in = in;
    acls.put(Formats.OPEN_ACL_KEY, Acl.OPEN);
  }

  public static Snapshot read(DataFile file) throws DamagedSnapshot {
    SnapshotReader reader = null;
    boolean plain = true;
    try (InputStream raw = file.open()) {
      String compression = compression(file);
      plain = compression.isEmpty();
      try (InputStream content = decompress(raw, compression)) {
        reader =
            new SnapshotReader(new SnapshotInput(content, plain ? Files.size(file.path()) : -1));
        return reader.readAll(file);
      }
    } catch (MalformedException | ZipException | EOFException e) {
      long offset = reader == null ? 0 : reader.in.offset();
      String problem = e instanceof EOFException ? "the file ends too early" : e.getMessage();
      throw new DamagedSnapshot(
          file + ": " + problem + " at byte " + offset + (plain ? "" : " of its content"),
          offset,
          e);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Whether a snapshot says that its store had no {@code dataLogDir}. A damaged one does not. */
  public static boolean saysLogsLieBeside(DataFile file) {
    try (InputStream raw = file.open();
        InputStream content = decompress(raw, compression(file))) {
      byte[] header = content.readNBytes(Formats.FILE_HEADER);
      return header.length == Formats.FILE_HEADER && longAt(header, 8) == Formats.LOGS_BESIDE;
    } catch (MalformedException | IOException damaged) {
      return false;
    }
  }

  /** By the file's content, whatever its name: {@code gz}, {@code snappy}, or empty for none. */
  public static String compression(DataFile file) throws IOException {
    byte[] head = Formats.head(file.path(), 8);
    return Formats.isGzip(head) ? "gz" : Formats.isSnappy(head) ? "snappy" : "";
  }

  private static InputStream decompress(InputStream raw, String compression) throws IOException {
    return switch (compression) {
      case "gz" -> new GZIPInputStream(raw, 64 << 10);
      case "snappy" -> SnappyStreams.reading(new BufferedInputStream(raw, 64 << 10));
      default -> raw;
    };
  }

  private void readTables() throws IOException {
    int at = in.peek(Formats.FILE_HEADER);
    if (intAt(in.bytes(), at) != Formats.SNAPSHOT_MAGIC) {
      throw new MalformedException("no snapshot header");
    }
    in.take(Formats.FILE_HEADER);
    for (int count = in.readInt(); count > 0; count--) {
      builder.addSession(in.readLong(), in.readInt());
    }
    for (int count = in.readInt(); count > 0; count--) {
      long key = in.readLong();
      List<Acl> acl = new ArrayList<>();
      for (int entries = in.readInt(); entries > 0; entries--) {
        acl.add(new Acl(in.readInt(), in.readString(), in.readString()));
      }
      acls.put(key, acl.equals(Acl.OPEN) ? Acl.OPEN : List.copyOf(acl));
    }
  }

  /** False at the marker that follows the last node. */
  private boolean readNode() throws IOException {
    int at = in.peek(4);
    int pathLength = Math.max(0, SnapshotInput.checkLength(intAt(in.bytes(), at)));
    at = in.peek(4 + pathLength + 4);
    byte[] b = in.bytes();
    if (pathLength == 1 && b[at + 4] == '/') {
      in.take(5);
      return false;
    }
    int dataLength = SnapshotInput.checkLength(intAt(b, at + 4 + pathLength));
    int path = in.take(4 + pathLength + 4 + Math.max(0, dataLength) + 8 + StoredStat.BYTES) + 4;
    b = in.bytes();
    int dataAt = path + pathLength + 4;
    int key = dataAt + Math.max(0, dataLength);
    byte[] data = dataLength > 0 ? Arrays.copyOfRange(b, dataAt, key) : NO_DATA;
    StoredStat stat = StoredStat.read(b, key + 8);
    long newest = Math.max(stat.czxid(), Math.max(stat.mzxid(), stat.pzxid()));
    if (newest > highestStat) {
      if (Arrays.equals(b, path, path + pathLength, CONFIG, 0, CONFIG.length)) {
        configZxid = newest;
      } else {
        highestStat = newest;
      }
    }
    builder.add(b, path, pathLength, dataLength < 0 ? null : data, acl(longAt(b, key)), stat);
    return true;
  }

  private List<Acl> acl(long key) {
    if (key != lastKey) {
      List<Acl> acl = acls.get(key);
      lacksAcls |= acl == null;
      lastAcl = acl == null ? List.of() : acl;
      lastKey = key;
    }
    return lastAcl;
  }

  /** Nothing marks the two optional sections but the number of bytes that are left. */
  private void readTrailers() throws IOException {
    in.readSeal();
    if (in.available(LAST_ZXID_SECTION + 1) > LAST_ZXID_SECTION) {
      long zxid = in.readLong();
      int version = in.readInt();
      if (version < Formats.DIGEST_VERSION) {
        in.readString();
      } else {
        digest = in.readLong();
      }
      in.readSeal();
      statedEnd = zxid > 0 ? zxid : -1;
      digestZxid = version == Formats.DIGEST_VERSION ? statedEnd : -1;
    }
    if (in.available(1) > 0) {
      statedEnd = Math.max(statedEnd, in.readLong());
      in.readSeal();
    }
    if (in.available(1) > 0) {
      throw new MalformedException("bytes after the snapshot's end");
    }
  }

  private Snapshot readAll(DataFile file) throws IOException {
    readTables();
    while (readNode()) {
      // Each call adds one.
    }
    readTrailers();
    long end = Math.max(file.zxid(), Math.max(statedEnd, highestStat));
    State state = builder.build(file.zxid() == DataFile.UNKNOWN ? end : file.zxid());
    return new Snapshot(
        file.toString(), state, end, statedEnd >= 0, digestZxid, digest, lacksAcls, configZxid);
  }
}
