package dev.zkstore.internal.disk.snapshot;

import static dev.zkstore.internal.disk.FileMarks.CTIME;

import dev.zkstore.internal.disk.FileMarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;

/**
 * A file that we wrote, under any of its links. A program can rewrite it and keep its size and
 * {@code mtime}, but not its {@code ctime}. That also moves with each link that comes or goes, so
 * where it has moved, or there is none, a checksum decides. {@link StartingPoint} guards it.
 */
final class Written {
  /** Longer than the coarsest clock of a file system. */
  private static final long BACKDATING_MILLIS = 2000;

  private final long checksum;
  private Map<String, Object> marks;

  Written(Path file) throws IOException {
    // An ordinary rewrite then shows, however soon it comes.
    Files.setLastModifiedTime(
        file, FileTime.fromMillis(System.currentTimeMillis() - BACKDATING_MILLIS));
    marks = FileMarks.of(file);
    checksum = checksum(file);
  }

  /** Whether this file is there, untouched. */
  boolean isAt(Path path) {
    try {
      Map<String, Object> now = FileMarks.of(path);
      boolean same =
          (now.containsKey(CTIME) && now.equals(marks))
              || (looksAlike(now) && checksum(path) == checksum);
      marks = same ? now : marks;
      return same;
    } catch (IOException gone) {
      return false;
    }
  }

  /** Follows a link or a rename that we made right after {@link #isAt}. False if it is another. */
  boolean gotTheName(Path path) throws IOException {
    Map<String, Object> now = FileMarks.of(path);
    boolean same = looksAlike(now);
    marks = same ? now : marks;
    return same;
  }

  private boolean looksAlike(Map<String, Object> now) {
    for (String name : now.keySet()) {
      if (!name.equals(CTIME) && !Objects.equals(now.get(name), marks.get(name))) {
        return false;
      }
    }
    return true;
  }

  private static long checksum(Path file) throws IOException {
    return FileMarks.checksum(Files.newInputStream(file));
  }
}
