package dev.zkstore.internal.source;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Searches a folder, to any depth, for the files of a server. */
final class FolderSearch {
  /** The most files and folders that a source may have, in a folder or an archive. */
  static final int MAX_ENTRIES = 100_000;

  /** The files outside any {@code version-2}, among which a zoo.cfg may be. */
  final List<Path> strays = new ArrayList<>();

  private final Origin origin;
  private final List<Candidate> found = new ArrayList<>();
  private final Deque<Visit> queue = new ArrayDeque<>();
  private final Set<Path> seen = new HashSet<>();

  private int entries;

  /** Below a {@code version-2} that has half of a server's files, only the other half counts. */
  private record Visit(Path folder, @Nullable Candidate half) {}

  FolderSearch(Origin origin) {
    this.origin = origin;
    queue.add(new Visit(origin.root(), null));
    while (!queue.isEmpty()) {
      visit(queue.remove());
    }
  }

  static boolean findsAnyIn(Path folder) {
    return !new FolderSearch(new Origin(folder, null)).found.isEmpty();
  }

  /**
   * The candidates, but only one if there are several and a zoo.cfg among the files names it. The
   * configurations that were read for that are added to the list.
   */
  List<Candidate> chosen(List<Path> configs) {
    List<Candidate> all = Candidate.joined(found);
    return all.size() > 1 ? ConfiguredFiles.choose(all, strays, origin, configs) : all;
  }

  private void visit(Visit visit) {
    Path folder = visit.folder;
    if (!isNew(folder)) {
      return;
    }
    Candidate half = visit.half;
    Path version2 = folder.resolve(FileNames.VERSION_2);
    boolean isDataDir = Files.isDirectory(version2);
    boolean isVersion2 = folder.endsWith(FileNames.VERSION_2);
    if (isDataDir || isVersion2) {
      Path own = isDataDir ? version2 : folder;
      List<Candidate> candidates = isDataDir && !isNew(own) ? List.of() : candidates(own);
      add(candidates, half);
      if (!candidates.isEmpty() && (isVersion2 || half != null || candidates.get(0).isWhole())) {
        return;
      }
      half = candidates.isEmpty() ? half : candidates.get(0);
    }
    List<Path> files = new ArrayList<>();
    for (Path entry : list(folder)) {
      String name = entry.getFileName().toString();
      if (!Files.isDirectory(entry)) {
        files.add(entry);
      } else if (!name.startsWith(FileNames.UNFINISHED)
          && !(isDataDir && name.startsWith(FileNames.BEFORE_RESET))
          && Files.isReadable(entry)) {
        queue.add(new Visit(entry, half));
      }
    }
    strays.addAll(files);
    add(Candidate.among(folder, files, origin), half);
  }

  private List<Candidate> candidates(Path folder) {
    List<Path> files = list(folder).stream().filter(entry -> !Files.isDirectory(entry)).toList();
    return Candidate.among(folder, files, origin);
  }

  private void add(List<Candidate> candidates, @Nullable Candidate half) {
    for (Candidate candidate : candidates) {
      if (half == null || half.complements(candidate)) {
        found.add(candidate);
      }
    }
  }

  /** Symbolic links are followed, since operators link their log folders, but only once. */
  private boolean isNew(Path folder) {
    try {
      return seen.add(folder.toRealPath());
    } catch (IOException e) {
      throw Content.unreadable(folder, e);
    }
  }

  private List<Path> list(Path folder) {
    List<Path> listed = DataFiles.list(folder);
    entries += listed.size();
    if (entries > MAX_ENTRIES) {
      throw Problems.of(
          "%s holds more than %s files and folders. Name the data directory itself",
          origin.label(origin.root()), MAX_ENTRIES);
    }
    return listed;
  }
}
