package dev.zkstore.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Unpacks from a zip or tar file whatever may be a log, a snapshot or a zoo.cfg, and nothing else.
 */
final class Archive {
  private static final int BLOCK = 64 << 10;

  private final Path archive;
  private final Path root;
  private final List<String> names = new ArrayList<>();

  private long bytes;

  private Archive(Path archive, Path root) {
    this.archive = archive;
    this.root = root;
  }

  /** Returns the names of all entries. */
  static List<String> unpack(Path archive, Content format, Path root) {
    Archive unpacker = new Archive(archive, root);
    try {
      if (format == Content.ZIP) {
        unpacker.unzip();
      } else {
        Tar.unpack(unpacker, format == Content.TAR_GZ);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw Problems.of(
          "Cannot unpack %s: %s. If it was cut short, copy it again; or unpack it and name the folder",
          archive, e);
    }
    return unpacker.names;
  }

  private void unzip() throws IOException {
    // This charset is only for names that are not marked as UTF-8, and it takes any bytes.
    try (ZipFile zip = new ZipFile(archive.toFile(), ISO_8859_1)) {
      checkCount(zip.size());
      List<? extends ZipEntry> entries = Collections.list(zip.entries());
      for (ZipEntry entry : entries) {
        admit(entry.getName(), entry.getSize());
      }
      for (ZipEntry entry : entries) {
        if (!entry.isDirectory()) {
          try (InputStream in = zip.getInputStream(entry)) {
            extract(entry.getName(), entry.getSize(), in);
          }
        }
      }
    }
  }

  private void admit(String name, long size) {
    names.add(name);
    checkCount(names.size());
    String path = name.replace('\\', '/');
    if (path.startsWith("/")
        || path.matches("(?s)[A-Za-z]:.*")
        || ("/" + path + "/").contains("/../")) {
      throw refusal("has the entry " + name + ", which lies outside its root");
    } else if (size < 0 || size > Scratch.MAX_BYTES - bytes) {
      throw refusal("expands to more than the limit of " + (Scratch.MAX_BYTES >> 30) + " GiB");
    }
    bytes += size;
  }

  private void checkCount(int count) {
    if (count > FolderSearch.MAX_ENTRIES) {
      throw refusal("has more than the limit of " + FolderSearch.MAX_ENTRIES + " entries");
    }
  }

  private void extract(String name, long size, InputStream in) throws IOException {
    byte[] start = in.readNBytes(ConfiguredFiles.MAX_BYTES);
    boolean wanted =
        hasServersName(name)
            || FileNames.BESIDE_THE_LOG.contains(FilenameUtils.getName(name))
            || Formats.isLog(start)
            || Formats.isSnapshot(start)
            || Formats.isGzip(start)
            || (start.length < ConfiguredFiles.MAX_BYTES && ZooCfg.isOne(new String(start, UTF_8)));
    if (!wanted) {
      return;
    }
    Path file = newFile(name);
    InputStream whole =
        new SequenceInputStream(new ByteArrayInputStream(start), CloseShieldInputStream.wrap(in));
    long length = Scratch.fill(file, whole, size);
    if (length != size) {
      String how = length < 0 ? "longer" : "shorter";
      throw refusal("has the entry " + name + ", which is " + how + " than it declares");
    }
  }

  private Path newFile(String name) {
    Path file = resolve(name);
    if (Files.exists(file)) {
      throw refusal("has the entry " + name + " twice");
    }
    return file;
  }

  private Path resolve(String name) {
    Path file = root.resolve(EntryNames.spelled(name)).normalize();
    if (!file.startsWith(root) || file.equals(root)) {
      throw refusal("has the entry " + name + ", which lies outside its root");
    }
    return file;
  }

  private static boolean hasServersName(String entry) {
    String name = FilenameUtils.getName(entry);
    return FileNames.isLog(name) || FileNames.isGzippedLog(name) || FileNames.isSnapshot(name);
  }

  private ZkStoreException refusal(String problem) {
    return Problems.of("%s %s. If you trust it, unpack it and name the folder", archive, problem);
  }

  /** Apart, so that a zip does not load the library. */
  private static final class Tar {
    /** The library keeps an entry's extended headers in memory, however long they are. */
    private static final int MAX_HEADERS = 1 << 20;

    /** The end is padded to a whole block, whose size tar's user chooses. */
    private static final int MAX_BLOCK = 64 << 20;

    static void unpack(Archive target, boolean gzip) throws IOException {
      try (InputStream file = new BufferedInputStream(Files.newInputStream(target.archive), BLOCK);
          Metered in = new Metered(gzip ? new GZIPInputStream(file, BLOCK) : file);
          TarArchiveInputStream tar = new TarArchiveInputStream(in, "UTF-8")) {
        for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
          String name = entry.getName();
          long size = Math.max(entry.getSize(), entry.getRealSize());
          target.admit(name, size);
          in.allowance = size + MAX_HEADERS;
          if (entry.isLink() && Files.isRegularFile(target.resolve(entry.getLinkName()))) {
            Path link = target.newFile(name);
            Files.createDirectories(link.getParent());
            Files.createLink(link, target.resolve(entry.getLinkName()));
          } else if (entry.isLink() || entry.isSymbolicLink()) {
            if (hasServersName(name)) {
              throw target.refusal("holds only a link for " + name);
            }
          } else if (!entry.isDirectory()) {
            target.extract(name, entry.getRealSize(), tar);
          }
          tar.transferTo(OutputStream.nullOutputStream());
          in.allowance = MAX_HEADERS;
        }
        // A cut between two entries shows only in a missing end mark, or at the end of the gzip.
        if (MAX_HEADERS - in.allowance < 2 * Content.HEAD) {
          throw new EOFException("it has no end mark");
        }
        in.allowance = MAX_BLOCK;
        in.transferTo(OutputStream.nullOutputStream());
      }
    }

    private static final class Metered extends ProxyInputStream {
      long allowance = MAX_HEADERS;

      Metered(InputStream in) {
        super(in);
      }

      @Override
      protected void afterRead(int count) throws IOException {
        allowance -= Math.max(0, count);
        if (allowance < 0) {
          throw new IOException("more than " + (MAX_HEADERS >> 20) + " MiB between two entries");
        }
      }
    }
  }
}
