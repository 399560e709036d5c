package dev.zkstore.internal.build;

import static dev.zkstore.internal.disk.FileNames.VERSION_2;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.engine.remote.RemoteStore;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.tools.Messages;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The folder outside {@code target} through which later Maven runs find a detached store. It holds
 * the token, the live files, the process's output, and a lock that the process has for as long as
 * it lives. No process id is kept, so no process can be mistaken for ours: {@code stop} only ever
 * asks.
 *
 * <p>A store cannot go on once its folder is deleted, so it writes its files here, where {@code mvn
 * clean} does not reach.
 *
 * @param directory where the files move when the store has ended
 */
public record DetachedStore(Path folder, Path directory) {
  /** The line with which the process says, on both of its streams, that the store serves. */
  public static final String READY = "The store is ready.";

  /** Starts a warning in the process's output. */
  public static final String WARNING = "warning: ";

  public static DetachedStore of(Path stateDirectory, Path storeDirectory) throws IOException {
    UUID key = UUID.nameUUIDFromBytes(storeDirectory.toFile().getCanonicalPath().getBytes(UTF_8));
    return new DetachedStore(
        stateDirectory.resolve(storeDirectory.getFileName() + "-" + key), storeDirectory);
  }

  public Optional<RemoteStore> find() {
    return RemoteStore.find(folder);
  }

  /** Where the store writes while it runs. */
  public Path live() {
    return folder.resolve("files");
  }

  /** Empties the directory, and lets it show the live files. */
  void link() throws IOException {
    Disk.real().deleteAll(directory);
    makeDirectory();
    try {
      Files.createSymbolicLink(directory.resolve(VERSION_2), live().resolve(VERSION_2));
    } catch (IOException | UnsupportedOperationException e) {
      // Windows grants links to few users. The goals read the live files without one.
    }
  }

  /** Moves the files to the store's directory, unless a process is still writing them. */
  public void collectIfEnded() throws IOException {
    if (Files.isDirectory(live())) {
      try (FileChannel lock = openLock()) {
        if (lock.tryLock() != null) {
          collect();
        }
      }
    }
  }

  private void collect() throws IOException {
    if (!Files.isDirectory(live())) {
      return;
    }
    makeDirectory();
    for (Path entry : DataFiles.list(live())) {
      Disk.real().deleteAll(directory.resolve(entry.getFileName()));
      FileUtils.moveToDirectory(entry.toFile(), directory.toFile(), false);
    }
    Files.delete(live());
  }

  /** As private as the live files, whose folders lose their modes on the way to another disk. */
  private void makeDirectory() throws IOException {
    Files.createDirectories(Objects.requireNonNull(directory.toAbsolutePath().getParent()));
    Disk.real()
        .with(Privacy.of(List.of(live().resolve(VERSION_2)), live()))
        .createDirectory(directory);
  }

  public Path output() {
    return folder.resolve("output.log");
  }

  public FileChannel openLock() throws IOException {
    return FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
  }

  public boolean hasProcess() throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (FileChannel lock = openLock()) {
      return lock.tryLock() == null;
    }
  }

  public void refuseIfRunning() throws IOException {
    if (hasProcess()) {
      try (RemoteStore running = connect()) {
        throw Problems.of(
            "A detached store is already running at %s, with a %s. End it with mvn zkstore:stop, or give this one another <id>",
            running.connectString(), running.tree());
      }
    }
  }

  /** A handle on a store whose process is known to be alive. */
  public RemoteStore connect() {
    return find()
        .orElseThrow(
            () ->
                new ZkStoreException(
                    "A detached store is alive but does not answer; it may be starting or stopping."
                        + " Try again. Its output is in "
                        + output()));
  }

  public String readOutput() throws IOException {
    return FileUtils.readFileToString(output().toFile(), UTF_8).strip();
  }

  /** Shows lines of the process's output as the messages that they were. */
  public static void replay(Stream<String> lines, Messages messages) {
    for (String line : lines.toList()) {
      if (line.startsWith(WARNING)) {
        messages.warn(line.substring(WARNING.length()));
      } else {
        messages.say(line);
      }
    }
  }

  /**
   * Asks the store to end, waits for its process to, and shows what it has said since its start.
   * False if there was none.
   */
  public boolean stop(Messages messages) throws IOException {
    if (!hasProcess()) {
      return false;
    }
    try (RemoteStore running = connect()) {
      running.shutDown();
    }
    try (FileChannel lock = openLock()) {
      lock.lock();
      collect();
    }
    replay(readOutput().lines().dropWhile(line -> !line.equals(READY)).skip(1), messages);
    forget();
    return true;
  }

  /** Removes the folder. False if there was none. */
  public boolean forget() throws IOException {
    boolean existed = Files.exists(folder);
    FileUtils.deleteDirectory(folder.toFile());
    return existed;
  }
}
