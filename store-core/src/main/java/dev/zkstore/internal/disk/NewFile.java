package dev.zkstore.internal.disk;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears under its name whole or not at all. It takes the place of a namesake without
 * touching that file's content, which other directories may share.
 */
public final class NewFile implements Closeable {
  private final Disk disk;
  private final Path file;
  private final Path unfinished;
  private final boolean sync;
  private Disk.@Nullable Output output;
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
      Files.copy(original, copy.stream());
      copy.publish();
    }
  }

  /** Takes the content. Closing it does nothing. */
  public OutputStream stream() throws IOException {
    output = disk.append(unfinished);
    return CloseShieldOutputStream.wrap(output);
  }

  /** Shares the content of another file instead. */
  public void linkTo(Path existing) throws IOException {
    disk.link(unfinished, existing);
    output = sync ? disk.append(unfinished) : null;
  }

  public void publish() throws IOException {
    try (Disk.Output written = output) {
      output = null;
      if (sync && written != null) {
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
  public void close() throws IOException {
    try {
      if (output != null) {
        output.close();
      }
    } finally {
      if (!published) {
        disk.discard(unfinished);
      }
    }
  }
}
