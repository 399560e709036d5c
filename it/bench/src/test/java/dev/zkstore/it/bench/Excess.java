package dev.zkstore.it.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.zkstore.ZkStore;
import dev.zkstore.model.ZkStoreException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Seeds that lie just past a stated limit. Each must be refused by name, in a small heap. */
enum Excess {
  LOG_RECORD("a log record above 256 MiB", "256 MiB"),
  SNAPSHOT_VALUE("a snapshot's value above 256 MiB", "256 MiB"),
  YAML("a YAML file above 256 MiB", "256 MiB"),
  ALIASES("YAML aliases for more than 64 MiB", "64 MiB"),
  PARENTS("a path with more than 1,000 missing parents", "1000"),
  DATA_FILE("a node's file above 16 MiB", "16 MiB"),
  ZIP_ENTRIES("a zip of more than 100,000 entries", "100000"),
  TAR_SIZE("a tar that expands to more than 32 GiB", "32 GiB"),
  TAR_HEADERS("a tar entry's headers above 1 MiB", "1 MiB");

  static final List<String> OPTIONS = List.of("-Xmx128m");

  private static final int MIB = 1 << 20;
  private static final int TOO_LONG = 256 * MIB + 1;

  private final String label;
  private final String limit;

  Excess(String label, String limit) {
    this.label = label;
    this.limit = limit;
  }

  /** Writes each seed into the working directory, and times its refusal. */
  public static void main(String[] args) throws IOException {
    for (Excess excess : values()) {
      String seed = excess.write(Files.createDirectory(Path.of(excess.name())));
      long start = System.nanoTime();
      try (ZkStore store = ZkStore.builder().seed(seed).start()) {
        throw new AssertionError(excess.label + " started " + store);
      } catch (ZkStoreException refusal) {
        if (!refusal.getMessage().replace(",", "").contains(excess.limit)) {
          throw new AssertionError(excess.label + ": the limit is not named", refusal);
        }
      }
      Fork.report(excess.label + " (ms)", (System.nanoTime() - start) / 1e6);
    }
  }

  private String write(Path folder) throws IOException {
    return switch (this) {
      case LOG_RECORD -> {
        ByteBuffer head = fileHeader("ZKLG").putLong(1).putInt(TOO_LONG);
        yield sparse(folder.resolve("log.1"), head, TOO_LONG, 'B');
      }
      case SNAPSHOT_VALUE -> {
        // No sessions, no ACLs, the root's empty path, and the length of its value.
        ByteBuffer head = fileHeader("ZKSN").putInt(0).putInt(0).putInt(0).putInt(TOO_LONG);
        yield sparse(folder.resolve("snapshot.1"), head, TOO_LONG, '/');
      }
      case YAML -> sparse(folder.resolve("a.yaml"), text("/a: b\n".repeat(999)), TOO_LONG, '\n');
      case ALIASES -> {
        StringBuilder yaml = new StringBuilder("/a: &a " + "x".repeat(MIB / 16) + "\n");
        for (int i = 0; i <= 1024; i++) {
          yaml.append("/n").append(i).append(": *a\n");
        }
        yield Files.writeString(folder.resolve("a.yaml"), yaml).toString();
      }
      case PARENTS ->
          Files.writeString(folder.resolve("a.yaml"), "? " + "/a".repeat(1002) + "\n: b\n")
              .toString();
      case DATA_FILE -> {
        sparse(folder.resolve("large"), text(""), 16 * MIB, 0);
        yield folder + " under=/files";
      }
      case ZIP_ENTRIES -> zip(folder.resolve("a.zip"), 100_001);
      case TAR_SIZE -> sparse(folder.resolve("a.tar"), tarHeader('0', (32L << 30) + 1), MIB, 0);
      case TAR_HEADERS -> sparse(folder.resolve("a.tar"), tarHeader('L', 2 * MIB), 4 * MIB, 0);
    };
  }

  private static ByteBuffer text(String text) {
    return ByteBuffer.allocate(text.length() + 512).put(text.getBytes(US_ASCII));
  }

  private static ByteBuffer fileHeader(String magic) {
    return text(magic).putInt(2).putLong(0);
  }

  /** A GNU header, whose size is binary. */
  private static ByteBuffer tarHeader(char type, long size) {
    ByteBuffer header = text("log.1").put(124, (byte) 0x80).putLong(128, size);
    header.put(148, "        ".getBytes(US_ASCII)).put(156, (byte) type);
    header.put(257, "ustar  ".getBytes(US_ASCII));
    int sum = 0;
    for (byte b : header.array()) {
      sum += b & 0xff;
    }
    return header.put(148, "%06o\0".formatted(sum).getBytes(US_ASCII)).position(512);
  }

  /** A head, a hole, and one last byte. */
  private static String sparse(Path file, ByteBuffer head, long hole, int last) throws IOException {
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.write(head.array(), 0, head.position());
      out.seek(head.position() + hole);
      out.write(last);
    }
    return file.toString();
  }

  private static String zip(Path file, int entries) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (int i = 0; i < entries; i++) {
        zip.putNextEntry(new ZipEntry("log." + i));
      }
    }
    return file.toString();
  }
}
