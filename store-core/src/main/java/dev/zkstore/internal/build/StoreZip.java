package dev.zkstore.internal.build;

import static dev.zkstore.internal.disk.FileNames.VERSION_2;

import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Zips a store's snapshots, logs and fired faults. Equal files give the same bytes. */
public final class StoreZip {
  /** Local time, so that the zone does not show, and past the start of a zip's calendar. */
  private static final LocalDateTime TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  private StoreZip() {}

  public static void write(Path directory, boolean snapshotOnly, Path zip) {
    SortedMap<String, Path> entries = new TreeMap<>();
    try (Source source = Source.open(directory.resolve(VERSION_2))) {
      (snapshotOnly
              ? Stream.of(finalSnapshot(source))
              : Stream.concat(source.snapshots().stream(), source.logs().stream()))
          .forEach(file -> entries.put(VERSION_2 + "/" + file.getFileName(), file));
    }
    for (String name : snapshotOnly ? List.<String>of() : FileNames.BESIDE_THE_LOG) {
      if (Files.exists(directory.resolve(name))) {
        entries.put(name, directory.resolve(name));
      }
    }
    OutputFile.at(zip).from(entries.values()).write(out -> write(entries, out));
  }

  private static void write(SortedMap<String, Path> entries, OutputStream zip) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      for (Map.Entry<String, Path> file : entries.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTimeLocal(TIME);
        out.putNextEntry(entry);
        Files.copy(file.getValue(), out);
      }
    }
  }

  /** The newest snapshot of a store that was killed would lack its last writes. */
  private static Path finalSnapshot(Source source) {
    String name = Snapshots.name(source.restore(Point.latest()).state().zxid());
    return source.snapshots().stream()
        .filter(file -> (file.getFileName() + ".").startsWith(name + "."))
        .findFirst()
        .orElseThrow(
            () ->
                Problems.of(
                    "<snapshotOnly>true</snapshotOnly>: the store in %s did not end with a snapshot. Attach all of its files, or run it again",
                    source));
  }
}
