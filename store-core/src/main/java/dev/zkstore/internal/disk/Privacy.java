package dev.zkstore.internal.disk;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Who may read some sources, so that what is made from them is open to nobody else. A source is
 * private by its own mode, or by that of a folder above it in which the output does not lie too.
 * Where files have no modes, nothing is private.
 */
public final class Privacy {
  private static final boolean HAS_MODES =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  public static final Privacy NONE = new Privacy();

  /** The files and folders that keep other users out. */
  private final List<PosixFileAttributes> barriers = new ArrayList<>();

  private Privacy() {}

  /** Sources that do not exist are passed over. */
  public static Privacy of(Collection<Path> sources, Path output) {
    return HAS_MODES ? ofReal(sources.stream().map(Privacy::real).toList(), output) : NONE;
  }

  /** The same for sources that are {@linkplain #real real} already. */
  public static Privacy ofReal(List<Path> sources, Path output) {
    if (!HAS_MODES || sources.isEmpty()) {
      return NONE;
    }
    Privacy privacy = new Privacy();
    Path place = real(output);
    Set<Path> seen = new HashSet<>();
    for (Path source : sources) {
      Path path = source;
      while (path != null && !place.startsWith(path) && seen.add(path)) {
        privacy.note(path);
        path = path.getParent();
      }
    }
    return privacy;
  }

  private void note(Path path) {
    try {
      PosixFileAttributes found = Files.readAttributes(path, PosixFileAttributes.class);
      if (!found.permissions().contains(found.isDirectory() ? OTHERS_EXECUTE : OTHERS_READ)) {
        barriers.add(found);
      }
    } catch (IOException gone) {
      // Nothing is made from a file that cannot be reached.
    }
  }

  public boolean isPrivate() {
    return !barriers.isEmpty();
  }

  /** Whether all members of a group can read the sources. */
  boolean admits(GroupPrincipal group) {
    for (PosixFileAttributes barrier : barriers) {
      PosixFilePermission needed = barrier.isDirectory() ? GROUP_EXECUTE : GROUP_READ;
      if (!barrier.permissions().contains(needed) || !barrier.group().equals(group)) {
        return false;
      }
    }
    return true;
  }

  static boolean hasModes() {
    return HAS_MODES;
  }

  static FileAttribute<?> ownerOnly(boolean folder) {
    return PosixFilePermissions.asFileAttribute(
        PosixFilePermissions.fromString(folder ? "rwx------" : "rw-------"));
  }

  /** Resolves links in as much of the path as exists. */
  public static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    Path parent = absolute.getParent();
    if (parent != null && !Files.exists(absolute)) {
      return real(parent).resolve(absolute.getFileName()).normalize();
    }
    try {
      return absolute.toRealPath();
    } catch (IOException goneMeanwhile) {
      return absolute.normalize();
    }
  }
}
