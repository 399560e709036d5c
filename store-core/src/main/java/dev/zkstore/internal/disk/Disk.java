package dev.zkstore.internal.disk;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Every change that the engine makes to its data files, so that a test can fail or undo each. */
public interface Disk {
  static Disk real() {
    return new RealDisk();
  }

  /** Opens a file for writing at its end, creating it if it is missing. */
  Output append(Path file) throws IOException;

  void createDirectory(Path directory) throws IOException;

  /** Renames a file or directory in one step, replacing a file of that name. */
  void move(Path from, Path to) throws IOException;

  void link(Path link, Path existing) throws IOException;

  /** Deletes a file or an empty directory, if it is there. */
  void delete(Path file) throws IOException;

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
