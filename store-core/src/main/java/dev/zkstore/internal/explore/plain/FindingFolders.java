package dev.zkstore.internal.explore.plain;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.store.FileCopies;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.explore.Run;
import dev.zkstore.internal.launch.OutputDirectory;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.tools.report.Report;
import dev.zkstore.internal.trace.TraceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where an {@link dev.zkstore.explore.Explorer} keeps the files of its findings, if anywhere. */
record FindingFolders(@Nullable Path root, StoreConfig config, String title) {
  private static final String REPORT = "report.html";

  Run.Remains of(ZkStore store) {
    return new Run.Remains() {
      @Override
      public Optional<AssertionError> leftovers() {
        return Optional.empty();
      }

      @Override
      public Optional<Path> save(String suffix, String failure) {
        return Optional.ofNullable(root).map(all -> keep(store, free(all, suffix), failure));
      }
    };
  }

  /** Only a folder that holds one of our reports is ours to empty. */
  private Path free(Path all, String name) {
    Path folder = all.resolve(name).toAbsolutePath();
    for (int n = 2; Files.exists(folder) && !isOurs(folder); n++) {
      folder = folder.resolveSibling(name + "_" + n);
    }
    OutputDirectory.refuseOverlap(config, folder);
    if (Files.exists(folder)) {
      Disk.real().discard(folder);
    }
    return folder;
  }

  private static boolean isOurs(Path folder) {
    return Files.exists(folder.resolve(REPORT)) && Files.exists(folder.resolve(TraceFile.NAME));
  }

  private Path keep(ZkStore store, Path folder, String failure) {
    try {
      new FileCopies().copy(store.directory().orElse(folder), folder, State.of(store.tree()));
    } catch (IOException e) {
      throw Problems.of("Cannot keep a finding's files in %s: %s", folder, e);
    }
    TraceFile.write(folder, store.trace());
    Report.write(store, title, failure, folder.resolve(REPORT));
    return folder.resolve(REPORT);
  }
}
