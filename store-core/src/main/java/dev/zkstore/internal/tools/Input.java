package dev.zkstore.internal.tools;

import dev.zkstore.Artifacts;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.disk.restore.Restored;
import dev.zkstore.internal.disk.restore.Verification;
import dev.zkstore.internal.seed.SeedKind;
import dev.zkstore.internal.seed.Seeded;
import dev.zkstore.internal.seed.Seeds;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Txn;
import dev.zkstore.seed.Seed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a command or a goal reads, opened on first use. Where only a tree is needed, a text seed
 * will do as well as ZooKeeper's files. The files of a store that was reset are one history.
 */
public final class Input implements AutoCloseable {
  private final Path path;
  private final @Nullable Path logs;
  private final Messages messages;
  private final Set<String> warned = new HashSet<>();

  /** Closes each thing that was opened, and so deletes what it has unpacked. */
  private final List<Runnable> closers = new ArrayList<>();

  private @Nullable Source source;
  private @Nullable List<Source> parts;
  private @Nullable Artifacts history;

  /** Ctrl-C must not leave an unpacked archive of production data behind. */
  private final OnExit cleanUp;

  /** The logs are the {@code dataLogDir}, if the user named one. */
  public Input(Path path, @Nullable Path logs, Messages messages) {
    this.path = path;
    this.logs = logs;
    this.messages = messages;
    if (logs != null && isTextSeed()) {
      throw Problems.of(
          "%s is a text seed, to which the logs in %s cannot belong. Leave them out, or name ZooKeeper's files",
          path, logs);
    }
    cleanUp = new OnExit(this::closeAll);
  }

  public Path path() {
    return path;
  }

  public Messages messages() {
    return messages;
  }

  public boolean isTextSeed() {
    return SeedKind.of(path) != SeedKind.DATA;
  }

  /** The files, which for a store that was reset are those since the last time. */
  public synchronized Source files() {
    if (source == null) {
      source = adopt(open(Source::open));
    }
    return source;
  }

  /** The same files as {@link #files}. */
  public synchronized Artifacts history() {
    if (history == null) {
      history = open(Artifacts::open);
      closers.add(history::close);
    }
    return history;
  }

  private <T> T open(BiFunction<Path, Path, T> opener) {
    if (isTextSeed() && Files.exists(path)) {
      throw Problems.of("%s is a text seed, which has no history. Name ZooKeeper's files", this);
    }
    return messages.during(
        "Opening", () -> opener.apply(path, Objects.requireNonNullElse(logs, path)));
  }

  private synchronized Source adopt(Source files) {
    closers.add(files::close);
    files.progress(
        (file, position, size) -> {
          long percent = Math.min(100, 100 * position / Math.max(1, size));
          messages.progress("Reading: " + percent + "% of " + FilenameUtils.getName(file));
        });
    return files;
  }

  /** The files before each reset, oldest first, and then {@link #files}. */
  public List<Source> parts() {
    if (parts == null) {
      List<Source> all = new ArrayList<>();
      for (Path folder : beforeResets()) {
        Path logFolder = logs == null ? folder : logs.resolve(folder.getFileName());
        all.add(adopt(Source.open(folder, Files.isDirectory(logFolder) ? logFolder : folder)));
      }
      all.add(files());
      parts = List.copyOf(all);
    }
    return parts;
  }

  /** None for a user who names {@code version-2} itself. */
  private List<Path> beforeResets() {
    Optional<Path> directory = history != null ? history.directory() : files().directory();
    return directory.isEmpty() || path.endsWith(FileNames.VERSION_2)
        ? List.of()
        : BeforeResets.in(directory.get());
  }

  /** Says what a result that is made from {@link #files} alone goes without, and where that is. */
  public void sayWhatIsLeftOutOf(String result) {
    List<Path> folders = beforeResets();
    if (!folders.isEmpty()) {
      Path last = folders.get(folders.size() - 1);
      String where = folders.get(0) + (folders.size() == 1 ? "" : " to " + last.getFileName());
      messages.say(
          "The store was reset, and %s leaves out all before the last reset. That is in %s"
              .formatted(result, Texts.printable(where)));
    }
  }

  /** The tree as it is in the source, with its sessions. */
  public State tree(Point point) {
    if (isTextSeed() && point instanceof Point.Latest) {
      return textSeed().start().state();
    }
    return warnedOf((point instanceof Point.Latest ? files() : partWith(point)).restore(point));
  }

  private Seeded textSeed() {
    Seed asWritten = Seed.of(path).sessions(Seed.Sessions.KEEP);
    return Seeds.load(List.of(asWritten), Input.class.getClassLoader());
  }

  private Source partWith(Point point) {
    Predicate<Txn> reaches =
        txn ->
            point instanceof Point.AtInstant at
                ? Instant.ofEpochMilli(txn.time()).isAfter(at.value())
                : txn.zxid() >= ((Point.AtZxid) point).value();
    return parts().stream()
        .filter(part -> part.equals(files()) || part.log().stream().anyMatch(reaches))
        .findFirst()
        .orElseThrow();
  }

  public boolean hasOneTree() {
    return isTextSeed()
        || (files().logs().isEmpty() && files().snapshots().size() == 1 && parts().size() == 1);
  }

  /** The old tree of a comparison within this source: by default, the earliest. */
  public State treeToCompareFrom(@Nullable Point from) {
    if (from != null) {
      return tree(from);
    }
    sayWhatIsLeftOutOf("this comparison");
    return warnedOf(files().earliest());
  }

  private State warnedOf(Restored restored) {
    restored.warnings().forEach(this::warn);
    return restored.state();
  }

  /** Checks the files of every part. */
  public Verification verify() {
    return parts().stream().map(Source::verify).reduce(Input::joined).orElseThrow();
  }

  private static Verification joined(Verification earlier, Verification later) {
    return new Verification(
        Stream.concat(earlier.findings().stream(), later.findings().stream()).toList(),
        earlier.snapshots() + later.snapshots(),
        earlier.logs() + later.logs(),
        earlier.txns() + later.txns(),
        later.restoresTo());
  }

  /** A tool may read a file twice, and should not warn of it twice. */
  public void warn(String warning) {
    if (warned.add(warning)) {
      messages.warn(warning);
    }
  }

  /** A file to be made from this source. Ask for it before the work, as it may be refused. */
  public OutputFile output(Path file) {
    return OutputFile.at(file).from(inputs());
  }

  /** The same for a snapshot, which under any name could be taken for one of the source's own. */
  public OutputFile snapshotOutput(Path file) {
    OutputFile output = output(file);
    Path folder = Privacy.real(file).getParent();
    if (!isTextSeed() && files().liesIn(folder)) {
      throw Problems.of(
          "A snapshot in %s would become part of the source. Write to another place", folder);
    }
    return output;
  }

  /** The user's files and folders that this is read from, with those that a seed refers to. */
  public List<Path> inputs() {
    if (isTextSeed()) {
      return textSeed().files();
    } else if (logs == null && Source.isArchive(path)) {
      return List.of(path);
    }
    return (parts == null ? Stream.of(files()) : parts.stream())
        .flatMap(part -> part.inputs().stream())
        .toList();
  }

  private synchronized void closeAll() {
    closers.forEach(Runnable::run);
  }

  @Override
  public void close() {
    closeAll();
    cleanUp.cancel();
  }

  @Override
  public String toString() {
    return Texts.printable(path.toString());
  }
}
