package dev.zkstore.internal.disk.snapshot;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.NewFile;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The state that stores start from, shared between threads. It remembers where its snapshot has
 * been put, so that the next store can link to that file, provided nobody has touched it since.
 */
public final class StartingPoint {
  private static final int REMEMBERED = 8;

  /** One block of a file system. */
  private static final int SMALL_BYTES = 4096;

  private static final int BYTES_PER_NODE = 76;

  private final State state;

  /** Newest first. */
  private final List<Copy> copies = new ArrayList<>();

  private record Copy(Path file, String form, Written content) {
    Copy at(Path path) {
      return new Copy(path, form, content);
    }

    boolean isAt(Path path) {
      return content.isAt(path);
    }
  }

  public StartingPoint(State state) {
    this.state = state;
  }

  public State state() {
    return state;
  }

  /** Whether the snapshot is so small that a link would save nothing. */
  public boolean isSmall() {
    if (state.size() > SMALL_BYTES / BYTES_PER_NODE) {
      return false;
    }
    long bytes = 0;
    for (Walk walk = state.walkAll(); bytes <= SMALL_BYTES && walk.next(); ) {
      byte[] data = walk.node().data;
      bytes += BYTES_PER_NODE + walk.path().length() + (data == null ? 0 : data.length);
    }
    return bytes <= SMALL_BYTES;
  }

  /** Puts the snapshot at {@code file}, as a hard link if possible. */
  public synchronized void share(Disk disk, DiskOptions options, Path file) throws IOException {
    for (Copy copy : copies) {
      if (copy.form.equals(form(options))
          && copy.isAt(copy.file)
          && link(disk, options, copy, file)) {
        remember(copy.at(file));
        return;
      }
    }
    Snapshots.write(disk, options, state, file);
    remember(new Copy(file, form(options), new Written(file)));
  }

  /** Renames a file from {@link #share}, with no moment in which another store would miss it. */
  public synchronized void rename(Disk disk, Path from, Path to) throws IOException {
    Written sound = null;
    for (Copy copy : copies) {
      if (copy.file.equals(from) && copy.isAt(from)) {
        sound = copy.content;
      }
    }
    disk.move(from, to);
    if (sound != null) {
      sound.gotTheName(to);
    }
    moved(from, to);
  }

  /** Follows a file from {@link #share} whose folder was renamed. */
  public synchronized void moved(Path from, Path to) {
    copies.replaceAll(copy -> copy.file.equals(from) ? copy.at(to) : copy);
  }

  private static boolean link(Disk disk, DiskOptions options, Copy copy, Path file) {
    try (NewFile link = new NewFile(disk, file, options.forceSync())) {
      link.linkTo(copy.file);
      link.publish();
      return copy.content.gotTheName(file);
    } catch (IOException | UnsupportedOperationException noLinkThere) {
      return false;
    }
  }

  private void remember(Copy copy) {
    copies.removeIf(other -> other.file.equals(copy.file));
    copies.add(0, copy);
    if (copies.size() > REMEMBERED) {
      copies.remove(REMEMBERED);
    }
  }

  private static String form(DiskOptions options) {
    return options.compression() + (options.digests() ? "+digest" : "");
  }
}
