package dev.zkstore.internal.disk;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A file that appears under its name whole or not at all. It takes the place of a namesake without
 * touching that file's content, which other directories may share.
 */
public final class NewFile implements Closeable {
  private final Disk disk;
  private final Path file;
  private final Path unfinished;
  private final boolean sync;
  private boolean published;

  public NewFile(Disk disk, Path file, boolean sync) throws IOException {
    this.disk = disk;
    this.file = file;
    this.unfinished = FileNames.unfinished(file);
    this.sync = sync;
    disk.delete(unfinished);
  }

  /** Copies a file in one step. */
  public static void copy(Disk disk, Path original, Path file, boolean sync) throws IOException {
    try (NewFile copy = new NewFile(disk, file, sync)) {
      try (OutputStream out = copy.stream()) {
        Files.copy(original, out);
      }
      copy.publish();
    }
  }

  /** Takes the content, and is to be closed before {@link #publish}. */
  public OutputStream stream() throws IOException {
    return disk.append(unfinished);
  }

  /** Shares the content of another file instead. */
  public void linkTo(Path existing) throws IOException {
    disk.link(unfinished, existing);
  }

  public void publish() throws IOException {
    if (sync) {
      try (Disk.Output written = disk.append(unfinished)) {
        written.sync();
      }
    }
    disk.move(unfinished, file);
    published = true;
    if (sync) {
      disk.syncDirectory(Objects.requireNonNull(file.getParent()));
    }
  }

  @Override
  public void close() {
    if (!published) {
      disk.discard(unfinished);
    }
  }
}
