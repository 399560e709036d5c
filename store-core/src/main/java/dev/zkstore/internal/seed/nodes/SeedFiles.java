package dev.zkstore.internal.seed.nodes;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.disk.Formats;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Data;
import dev.zkstore.model.ZkStoreException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads the files that people write, within limits. */
public final class SeedFiles {
  private static final int MAX_TEXT_MIB = 256;
  private static final int MAX_DATA_MIB = 16;
  private static final String USE_A_SNAPSHOT = "Use a snapshot for a tree of this size";

  /** Enough to see past a licence and some set-up to the first call of zkCli. */
  private static final int START_BYTES = 1 << 16;

  private SeedFiles() {}

  /** The beginning of a text file, gzipped or not, or null if it is none or cannot be read. */
  public static @Nullable String start(Path file) {
    try {
      // Opening an empty file could give up a store's lock on it.
      if (!Files.isRegularFile(file) || Files.size(file) == 0) {
        return null;
      }
      byte[] bytes;
      try (InputStream raw = Files.newInputStream(file);
          InputStream in = Formats.isGzip(Formats.head(file, 4)) ? new GZIPInputStream(raw) : raw) {
        bytes = in.readNBytes(START_BYTES);
      }
      boolean wide = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe && bytes[0] + bytes[1] == -3;
      String text = new String(bytes, wide ? UTF_16 : UTF_8);
      return text.indexOf('\0') >= 0 ? null : Texts.withoutBom(text);
    } catch (IOException itsReaderWillSayWhy) {
      return null;
    }
  }

  /** The first line that is neither blank nor a comment, stripped. Empty if there is none. */
  public static String firstLine(String text) {
    return text.lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .findFirst()
        .orElse("");
  }

  /** Like {@link #text}, with failures that name the file. */
  public static String namedText(Path file) {
    try {
      return text(file);
    } catch (IOException e) {
      throw Problems.of("Cannot read %s: %s", Texts.quote(file.toString()), e);
    } catch (SeedMistake e) {
      throw SeedMistake.in(file.toString(), e);
    }
  }

  /** The text, unzipped if need be, and {@linkplain #clean clean}. */
  public static String text(Path file) throws IOException {
    byte[] bytes = read(file, MAX_TEXT_MIB, USE_A_SNAPSHOT);
    bytes = Formats.isGzip(bytes) ? unzip(bytes) : bytes;
    try {
      return clean(IOUtils.toString(new YamlUnicodeReader(new ByteArrayInputStream(bytes))));
    } catch (CharacterCodingException e) {
      String lossy = new String(bytes, UTF_8);
      throw new SeedMistake(
          lineAt(lossy, lossy.indexOf('\uFFFD')), "This is not UTF-8. Save the file as UTF-8", e);
    }
  }

  /** Measures first, so that a file past the limit takes no heap. */
  private static byte[] unzip(byte[] zipped) throws IOException {
    long limit = (long) MAX_TEXT_MIB << 20;
    try (InputStream measured = new GZIPInputStream(new ByteArrayInputStream(zipped));
        InputStream in = new GZIPInputStream(new ByteArrayInputStream(zipped))) {
      long size = IOUtils.skip(measured, limit + 1);
      if (size > limit) {
        throw Problems.of("Unzipped, it is larger than %s MiB. %s", MAX_TEXT_MIB, USE_A_SNAPSHOT);
      }
      return IOUtils.toByteArray(in, size);
    } catch (ZipException | EOFException e) {
      throw new ZkStoreException("It is gzipped, but damaged or cut short. Copy it again", e);
    }
  }

  /** The text with plain line ends and no blanks before them, whichever editor saved it. */
  public static String clean(String text) {
    int zero = text.indexOf('\0');
    if (zero >= 0) {
      throw new SeedMistake(
          lineAt(text, zero), "There is a zero byte, so this is not text. Save the file as UTF-8");
    }
    String lines = text.lines().map(SeedFiles::withoutEndBlanks).collect(Collectors.joining("\n"));
    return lines + '\n';
  }

  private static String withoutEndBlanks(String line) {
    int end = line.length();
    while (end > 0 && (line.charAt(end - 1) == ' ' || line.charAt(end - 1) == '\t')) {
      end--;
    }
    return line.substring(0, end);
  }

  public static int lineAt(String text, int offset) {
    return 1 + (int) text.chars().limit(Math.max(0, offset)).filter(c -> c == '\n').count();
  }

  /** A file's bytes as a node's data. */
  public static Data data(Path file) throws IOException {
    return Data.of(read(file, MAX_DATA_MIB, "That is far more than ZooKeeper takes in a node"));
  }

  private static byte[] read(Path file, int maxMib, String advice) throws IOException {
    String name = Texts.quote(file.toString());
    if (!Files.isRegularFile(file)) {
      throw new ZkStoreException(
          Files.exists(file) ? name + " is not an ordinary file" : "There is no file " + name);
    }
    if (Files.size(file) > (long) maxMib << 20) {
      throw Problems.of("%s is larger than %s MiB. %s", name, maxMib, advice);
    }
    return Files.readAllBytes(file);
  }
}
