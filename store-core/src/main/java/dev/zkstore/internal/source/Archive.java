package dev.zkstore.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Unpacks from a zip or tar file whatever may be a log, a snapshot or a zoo.cfg, and nothing else.
 */
final class Archive {
  /** The most that an archive may expand to. Padding counts, though it takes no disk space. */
  static final long MAX_BYTES = 32L << 30;

  private static final int BLOCK = 64 << 10;

  private final Path archive;
  private final Path root;
  private final byte[] block = new byte[BLOCK];
  private final byte[] zeros = new byte[BLOCK];
  private final List<String> names = new ArrayList<>();
  private final List<Path> configs = new ArrayList<>();
  private long bytes;

  /**
   * What an archive holds.
   *
   * @param names those of all entries
   * @param configs the unpacked files that set {@code dataDir}
   */
  record Contents(List<String> names, List<Path> configs) {}

  private Archive(Path archive, Path root) {
    this.archive = archive;
    this.root = root;
  }

  static Contents unpack(Path archive, Content format, Path root) {
    Archive unpacker = new Archive(archive, root);
    try {
      if (format == Content.ZIP) {
        unpacker.unzip();
      } else {
        Tar.unpack(unpacker, format == Content.TAR_GZ);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new ZkStoreException(
          Texts.printable(
              "Cannot unpack "
                  + archive
                  + ": "
                  + e
                  + ". If it was cut short, copy it again; or unpack it and name the folder"),
          e);
    }
    return new Contents(unpacker.names, unpacker.configs);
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
    } else if (size < 0 || size > MAX_BYTES - bytes) {
      throw refusal("expands to more than the limit of " + (MAX_BYTES >> 30) + " GiB");
    }
    bytes += size;
  }

  private void checkCount(int count) {
    if (count > FolderSearch.MAX_ENTRIES) {
      throw refusal("has more than the limit of " + FolderSearch.MAX_ENTRIES + " entries");
    }
  }

  private void extract(String name, long size, InputStream in) throws IOException {
    int count = in.readNBytes(block, 0, BLOCK);
    byte[] head = Arrays.copyOf(block, Math.min(count, Content.HEAD));
    if (!hasServersName(name)
        && !name.endsWith("/" + FileNames.FAULT_JOURNAL)
        && !name.equals(FileNames.FAULT_JOURNAL)
        && !Formats.isLog(head)
        && !Formats.isSnapshot(head)
        && !Formats.isGzip(head)) {
      if (count < BLOCK && ZooCfg.isOne(new String(block, 0, count, UTF_8))) {
        configs.add(Files.write(newFile(name), Arrays.copyOf(block, count)));
      }
      return;
    }
    try (RandomAccessFile out = new RandomAccessFile(newFile(name).toFile(), "rw")) {
      long position = 0;
      for (; count > 0; count = in.readNBytes(block, 0, BLOCK)) {
        if (position + count > size) {
          throw refusal("has the entry " + name + ", which is longer than it declares");
        }
        // A log is mostly padding, which stays a hole.
        if (!Arrays.equals(block, 0, count, zeros, 0, count)) {
          out.seek(position);
          out.write(block, 0, count);
        }
        position += count;
      }
      if (position < size) {
        throw refusal("has the entry " + name + ", which is shorter than it declares");
      }
      out.setLength(position);
    }
  }

  private Path newFile(String name) throws IOException {
    Path file = resolve(name);
    if (Files.exists(file)) {
      throw refusal("has the entry " + name + " twice");
    }
    Files.createDirectories(file.getParent());
    return file;
  }

  /** A name in ASCII, which every locale lets a file have. */
  static String spelled(String name) {
    StringBuilder ascii = new StringBuilder();
    for (char c : name.replace('\\', '/').toCharArray()) {
      ascii.append(c < ' ' || c > '~' ? "%" + Integer.toHexString(c) : String.valueOf(c));
    }
    return ascii.toString();
  }

  private Path resolve(String name) {
    Path file = root.resolve(spelled(name)).normalize();
    if (!file.startsWith(root) || file.equals(root)) {
      throw refusal("has the entry " + name + ", which lies outside its root");
    }
    return file;
  }

  private static boolean hasServersName(String entry) {
    String name = entry.substring(Math.max(entry.lastIndexOf('/'), entry.lastIndexOf('\\')) + 1);
    return FileNames.isLog(name) || FileNames.isSnapshot(name);
  }

  private ZkStoreException refusal(String problem) {
    return new ZkStoreException(
        Texts.printable(
            archive + " " + problem + ". If you trust it, unpack it and name the folder"));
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
            Files.createLink(target.newFile(name), target.resolve(entry.getLinkName()));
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
