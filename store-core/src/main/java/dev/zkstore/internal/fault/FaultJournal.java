package dev.zkstore.internal.fault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.fault.Fault;
import dev.zkstore.fault.Firing;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The file {@code faults.tsv} beside {@code version-2}: a line for each firing, with zxid, time,
 * session, rule and request between tabs. A rule has no tab or line break, as no valid path has.
 */
public final class FaultJournal {
  private FaultJournal() {}

  public static void append(Path directory, Firing firing) {
    String line =
        String.join(
            "\t",
            Texts.hex(firing.zxid()),
            Long.toString(firing.time()),
            Texts.hex(firing.session()),
            firing.fault().toString().replaceAll("[\\t\\r\\n]", " "),
            Texts.printable(firing.request()));
    Path file = directory.resolve(FileNames.FAULT_JOURNAL);
    Privacy privacy =
        Files.exists(file) ? Privacy.NONE : Privacy.of(DataFiles.ofStore(directory), file);
    try (OutputStream out = Disk.real().with(privacy).append(file)) {
      out.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw Problems.of("Cannot write %s: %s", file, e);
    }
  }

  /** The firings recorded in a directory; none if it has no such file. */
  public static List<Firing> read(Path directory) {
    Path file = directory.resolve(FileNames.FAULT_JOURNAL);
    List<Firing> firings = new ArrayList<>();
    try {
      for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
        String[] fields = line.split("\t", 5);
        firings.add(
            new Firing(
                Texts.parseId(fields[0]),
                Long.parseLong(fields[1]),
                Texts.parseId(fields[2]),
                Fault.parse(fields[3]),
                fields[4]));
      }
    } catch (IOException | RuntimeException e) {
      throw Problems.of(
          "Cannot read line %s of %s: %s. Delete the file to go on without it",
          firings.size() + 1, file, e);
    }
    return List.copyOf(firings);
  }
}
