package dev.zkstore.internal.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * A file that is written for a user. It appears whole or not at all, never in place of one of its
 * inputs, with the mode of the file that it replaces, and open to nobody who cannot read its
 * inputs. Every failure is a {@link ZkStoreException} that names it.
 */
public final class OutputFile {
  private static final int BLOCK = 64 << 10;
  private static final int MAX_LINKS = 40;

  private final Path file;
  private final List<Path> inputs;

  private OutputFile(Path file, List<Path> inputs) {
    this.file = file;
    this.inputs = inputs;
  }

  public static OutputFile at(Path file) {
    return new OutputFile(file, List.of());
  }

  /**
   * The same file, made from these files and folders too.
   *
   * @throws ZkStoreException if it is one of them, or a server would take it for one of their own
   */
  public OutputFile from(Collection<Path> more) {
    Path target = target();
    String name = String.valueOf(target.getFileName());
    boolean serversName = FileNames.isLog(name) || FileNames.isSnapshot(name);
    boolean exists = Files.isRegularFile(target);
    for (Path input : more) {
      if (exists && DataFiles.isSame(target, input)) {
        throw refusal(file + " is a file of the source");
      } else if (serversName
          && DataFiles.isSame(target.resolveSibling("."), input)
          && !DataFiles.in(input).isEmpty()) {
        throw refusal(file + " would become part of the source");
      }
    }
    List<Path> all = new ArrayList<>(inputs);
    all.addAll(more);
    return new OutputFile(file, all);
  }

  public Path path() {
    return file;
  }

  /** In UTF-8, where half a surrogate pair becomes a question mark. */
  public void writeText(IoConsumer<Writer> content) {
    write(
        out -> {
          try (Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8))) {
            content.accept(text);
          }
        });
  }

  public void copy(Path original) {
    from(List.of(original)).write(out -> Files.copy(original, out));
  }

  /** Makes any folders that it needs. The stream is buffered, and the content may close it. */
  public void write(IoConsumer<OutputStream> content) {
    try {
      if (Files.isDirectory(file)) {
        throw refusal(file + " is a folder, and a file is needed");
      } else if (Files.exists(file) && !Files.isWritable(file)) {
        throw refusal(file + " is read-only");
      } else if (Files.exists(file) && !Files.isRegularFile(file)) {
        // A rename would put a file in the place of a pipe or of /dev/null.
        fill(file, false, content);
      } else {
        replace(target(), content);
      }
    } catch (IOException e) {
      throw Problems.of("Cannot write %s: %s", file, e);
    }
  }

  private void replace(Path target, IoConsumer<OutputStream> content) throws IOException {
    Path folder = Files.createDirectories(Objects.requireNonNull(target.getParent()));
    String random = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path unfinished = FileNames.unfinished(folder.resolve(random));
    Privacy privacy = Privacy.of(inputs, target);
    boolean replaces = Files.exists(target);
    boolean keepsMode = replaces && Privacy.hasModes();
    Disk disk = Disk.real();
    try {
      if (keepsMode || privacy.isPrivate()) {
        Files.createFile(unfinished, Privacy.ownerOnly(false));
      } else {
        Files.createFile(unfinished);
      }
      // Ctrl-C must not leave half a copy of production data behind.
      unfinished.toFile().deleteOnExit();
      fill(unfinished, replaces, content);
      if (keepsMode) {
        takeOver(Files.readAttributes(target, PosixFileAttributes.class), unfinished, privacy);
      }
      disk.move(unfinished, target);
    } finally {
      disk.discard(unfinished);
    }
  }

  /** What is about to replace a file is synced, as some disks only then say that they are full. */
  private static void fill(Path path, boolean sync, IoConsumer<OutputStream> content)
      throws IOException {
    try (FileOutputStream raw = new FileOutputStream(path.toFile())) {
      OutputStream buffered = new BufferedOutputStream(raw, BLOCK);
      content.accept(CloseShieldOutputStream.wrap(buffered));
      buffered.flush();
      if (sync) {
        raw.getFD().sync();
      }
    }
  }

  private static void takeOver(PosixFileAttributes old, Path path, Privacy privacy)
      throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (IOException notOursToGive) {
      // The file stays with whoever wrote it.
    }
    PosixFileAttributes now = view.readAttributes();
    Set<PosixFilePermission> mode = old.permissions();
    if (privacy.isPrivate()) {
      mode.removeIf(bit -> bit.name().startsWith("OTHERS"));
    }
    boolean sameReaders =
        now.group().equals(old.group()) || mode.contains(PosixFilePermission.OTHERS_READ);
    if (!sameReaders || !privacy.admits(now.group())) {
      mode.removeIf(bit -> bit.name().startsWith("GROUP"));
    }
    // Some mounts show one mode for all files, and refuse to set any.
    if (!mode.equals(now.permissions())) {
      view.setPermissions(mode);
    }
  }

  /** A link is written through, even one that leads to no file yet. */
  private Path target() {
    Path target = Privacy.real(file);
    try {
      for (int links = 0; Files.isSymbolicLink(target) && !Files.exists(target); links++) {
        if (links == MAX_LINKS) {
          throw refusal(file + " is a link that leads in a circle");
        }
        target = Privacy.real(target.resolveSibling(Files.readSymbolicLink(target)));
      }
    } catch (IOException e) {
      throw Problems.of("Cannot write %s: %s", file, e);
    }
    return target;
  }

  private static ZkStoreException refusal(String problem) {
    return Problems.of("%s. Write to another place", problem);
  }
}
