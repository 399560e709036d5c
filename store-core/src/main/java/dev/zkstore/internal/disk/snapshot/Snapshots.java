package dev.zkstore.internal.disk.snapshot;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.disk.NewFile;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Values;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.model.Acl;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Adler32;
import java.util.zip.GZIPOutputStream;

/**
 * Writes snapshots. A state never changes, so they are never fuzzy; equal states give equal bytes.
 */
public final class Snapshots {
  private static final int BLOCK = 128 << 10;

  private final OutputStream stream;
  private final JuteOut out = new JuteOut(1024);
  private final Adler32 adler = new Adler32();
  private int summed;

  private Snapshots(OutputStream stream) {
    this.stream = stream;
  }

  /** The name under which ZooKeeper looks for a plain snapshot. */
  public static String name(long zxid) {
    return FileNames.snapshot(zxid, "");
  }

  /** Writes a plain snapshot with its digest, and any folders that it needs, in one step. */
  public static void write(State state, Path file) {
    write(state, file, "");
  }

  /** The same with a compression: {@code gz}, {@code snappy}, or empty for none. */
  public static void write(State state, Path file, String compression) {
    write(state, OutputFile.at(file), compression);
  }

  public static void write(State state, OutputFile file, String compression) {
    file.write(
        out -> {
          try (OutputStream stream = compress(out, compression)) {
            new Snapshots(stream).write(state, DiskOptions.defaults());
          }
        });
  }

  /** Writes in the form that the options ask for, to an absolute path whose folder exists. */
  public static void write(Disk disk, DiskOptions options, State state, Path file)
      throws IOException {
    try (NewFile target = new NewFile(disk, file, options.forceSync())) {
      try (OutputStream stream = compress(target.stream(), options.compression())) {
        new Snapshots(stream).write(state, options);
      }
      target.publish();
    }
  }

  private static OutputStream compress(OutputStream out, String method) throws IOException {
    return switch (method) {
      case "" -> out;
      case "gz" -> new GZIPOutputStream(out, BLOCK);
      case "snappy" -> SnappyStreams.writing(out);
      default -> throw new IOException("the compression " + method + " is not gz or snappy");
    };
  }

  private void write(State state, DiskOptions options) throws IOException {
    long id = state.zxid() == 0 && options.dataLogDir() == null ? Formats.LOGS_BESIDE : -1;
    out.writeInt(Formats.SNAPSHOT_MAGIC).writeInt(Formats.VERSION).writeLong(id);
    Map<Long, Integer> sessions = state.index().sessions();
    out.writeInt(sessions.size());
    for (Map.Entry<Long, Integer> session : sessions.entrySet()) {
      out.writeLong(session.getKey()).writeInt(session.getValue());
    }
    Map<List<Acl>, Long> keys = aclKeys(state);
    out.writeInt(keys.size());
    for (Map.Entry<List<Acl>, Long> entry : keys.entrySet()) {
      Values.writeAcl(out.writeLong(entry.getValue()), entry.getKey());
    }
    for (Walk walk = state.walkAll(); walk.next(); ) {
      Znode node = walk.node();
      out.writeString(walk.depth() == 0 ? "" : walk.path()).writeBuffer(node.data);
      out.writeLong(keys.getOrDefault(node.acl, Formats.OPEN_ACL_KEY));
      node.writeStoredStat(out);
      if (out.size() >= BLOCK) {
        flush();
      }
    }
    out.writeString("/");
    seal();
    if (options.digests()) {
      // At zxid 0 this section means "no digest".
      out.writeLong(state.zxid()).writeInt(Formats.DIGEST_VERSION);
      out.writeLong(state.zxid() == 0 ? 0 : state.digest());
      seal();
    }
    out.writeLong(state.zxid());
    seal();
    flush();
  }

  private static Map<List<Acl>, Long> aclKeys(State state) {
    Map<List<Acl>, Long> keys = new LinkedHashMap<>();
    for (Walk walk = state.walkAll(); walk.next(); ) {
      List<Acl> acl = walk.node().acl;
      if (!acl.equals(Acl.OPEN)) {
        keys.putIfAbsent(acl, keys.size() + 1L);
      }
    }
    return keys;
  }

  private void seal() {
    sum();
    out.writeLong(adler.getValue()).writeString("/");
  }

  private void sum() {
    adler.update(out.array(), summed, out.size() - summed);
    summed = out.size();
  }

  private void flush() throws IOException {
    sum();
    stream.write(out.array(), 0, out.size());
    out.truncate(0);
    summed = 0;
  }
}
