package dev.zkstore.internal.disk;

import dev.zkstore.internal.text.Tell;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Every change that the engine makes to its data files, so that a test can fail or undo each. */
public interface Disk {
  static Disk real() {
    return new RealDisk(false);
  }

  /** This disk, making files and folders for their owner alone if their sources are private. */
  default Disk with(Privacy privacy) {
    return this;
  }

  /** Whether Windows could give this refusal because some program has the file open. */
  static boolean mayBeHeldOpen(IOException refusal) {
    return refusal instanceof AccessDeniedException
        || refusal.getClass() == FileSystemException.class;
  }

  /** Opens a file for writing at its end, creating it if it is missing. */
  Output append(Path file) throws IOException;

  void createDirectory(Path directory) throws IOException;

  /** Renames a file or directory in one step, replacing a file of that name. */
  void move(Path from, Path to) throws IOException;

  void link(Path link, Path existing) throws IOException;

  /** Deletes a file or an empty directory, if it is there. */
  void delete(Path file) throws IOException;

  /** Deletes a file or a folder with all that is in it. A link is not followed. */
  default void deleteAll(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : DataFiles.list(path)) {
        deleteAll(entry);
      }
    }
    delete(path);
  }

  /** Deletes a temporary file or folder with all that is in it, and only warns of what stays. */
  default void discard(Path temporary) {
    try {
      if (Files.isDirectory(temporary, LinkOption.NOFOLLOW_LINKS)) {
        for (Path entry : DataFiles.list(temporary)) {
          discard(entry);
        }
      }
      delete(temporary);
    } catch (DirectoryNotEmptyException alreadyWarnedOfWhatIsInIt) {
      // One warning is enough.
    } catch (IOException | ZkStoreException e) {
      Tell.warning("Cannot delete the temporary " + temporary + ": " + e);
    }
  }

  /** Makes a directory's entries survive a power loss. */
  void syncDirectory(Path directory) throws IOException;

  /** An open file. It has no buffer: each write reaches the operating system. */
  abstract class Output extends OutputStream {
    /** Pads the file with zeros, or trims it. The next write still follows the last. */
    public abstract void setLength(long length) throws IOException;

    /** Makes the file's content survive a power loss. */
    public abstract void sync() throws IOException;

    @Override
    public abstract void write(byte[] bytes, int offset, int length) throws IOException;

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }
  }
}
