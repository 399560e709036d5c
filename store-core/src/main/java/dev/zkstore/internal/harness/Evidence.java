package dev.zkstore.internal.harness;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.store.FileCopies;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.tools.report.Report;
import dev.zkstore.internal.trace.TraceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;

/**
 * What a test leaves for its reader. A step that goes wrong here is a warning, so that it neither
 * hides the test's own failure nor prevents the next step.
 */
record Evidence(TestScope scope) {
  private static final String REPORT = "report.html";

  /** Ends the files of a store whose owner failed with a snapshot, the trace and a report. */
  void finish(ZkStore store, String failure) {
    attempt("stop the store", store::stop);
    store
        .directory()
        .ifPresent(
            folder -> {
              attempt("write the final snapshot", () -> snapshotIfChanged(store, folder));
              explain(store, folder, failure).ifPresent(this::announce);
            });
  }

  private static void snapshotIfChanged(ZkStore store, Path folder) {
    if (!Files.exists(folder.resolve(FileNames.VERSION_2))
        || store.tree().zxid() != store.startingTree().zxid()) {
      store.snapshot();
    }
  }

  /** Saves a running store's files as they are now, and returns their report. */
  Optional<Path> copy(RunningStore running, Path folder, String failure) {
    ZkStore store = running.store;
    attempt(
        "copy the store's files",
        () -> {
          Path files = store.directory().orElse(folder);
          Disk disk = running.copies.copy(files, folder, State.of(store.tree()));
          copyIfThere(disk, files, folder, FileNames.FAULT_JOURNAL);
        });
    return explain(store, folder, failure);
  }

  private Optional<Path> explain(ZkStore store, Path folder, String failure) {
    Path html = folder.resolve(REPORT);
    attempt("keep the trace", () -> TraceFile.write(folder, store.trace()));
    String title = scope.name().toString();
    return attempt("write the report", () -> Report.write(store, title, failure, html))
        ? Optional.of(html)
        : Optional.empty();
  }

  void announce(Path report) {
    scope.warn("zkstore.report", scope.name() + " failed: " + report.toUri());
  }

  /** Names the folder in the framework's own report, and attaches a failed test's files. */
  void publish(Path folder, boolean failed) {
    scope.host().publish("zkstore.files", folder.toString());
    if (failed) {
      String name = "zkstore-" + Folders.safe(String.valueOf(folder.getFileName()));
      attempt("attach " + folder, () -> scope.host().attach(name, copy -> mirror(folder, copy)));
    }
  }

  /** Leaves out all else, such as the files of past resets. */
  private static void mirror(Path from, Path to) throws IOException {
    FileUtils.cleanDirectory(to.toFile());
    Disk disk = FileCopies.mirror(from, to);
    copyIfThere(disk, from, to, FileNames.FAULT_JOURNAL, TraceFile.NAME);
    if (Files.exists(from.resolve(REPORT))) {
      FileCopies.share(disk, from.resolve(REPORT), to);
    }
  }

  private static void copyIfThere(Disk disk, Path from, Path to, String... names)
      throws IOException {
    for (String name : names) {
      if (Files.exists(from.resolve(name))) {
        FileCopies.copy(disk, from.resolve(name), to);
      }
    }
  }

  private boolean attempt(String what, IORunnable attempt) {
    try {
      attempt.run();
      return true;
    } catch (UnsupportedFeatureException e) {
      scope.info("This engine cannot " + what + ": " + e.getMessage());
    } catch (IOException | RuntimeException e) {
      scope.warn("zkstore.problem", "Cannot " + what + " for " + scope.name() + ": " + e);
    }
    return false;
  }
}
