package dev.zkstore.internal.harness;

import dev.zkstore.internal.build.BuildFolders;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.StoreOptions.Severity;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One test class's turns at the build's stores, which classes in other forks and threads use too. A
 * class that resets a store, or fails for what is left in it, has it alone. Others share it.
 */
final class Turns implements TestScope.Owned {
  private static final long POLL_NANOS = 20_000_000;

  /** A process has one lock on a file, and loses it when it closes any channel to that file. */
  private static final Map<Path, Door> DOORS = new HashMap<>();

  private final TestScope scope;

  /** Classes that take turns on one thread need no lock for that, and would wait for ever. */
  private final Thread thread = Thread.currentThread();

  /** By lock file, whether it is wanted alone. All take them in this order. */
  private final Map<Path, Boolean> wanted = new TreeMap<>();

  private boolean held;

  private Turns(TestScope scope) {
    this.scope = scope;
  }

  static Turns of(TestScope user) {
    TestScope scope = user.outermostClass();
    return scope.own("", Turns.class, () -> new Turns(scope));
  }

  /** Waits for the turn, unless this class has it. */
  synchronized void take(Declaration store) {
    StoreOptions options = store.options();
    boolean alone =
        store.lifetime() == Lifetime.CLASS_WITH_RESET
            || options.openSessions() == Severity.FAIL
            || options.unfiredFaults() == Severity.FAIL;
    Path file = file(store);
    Boolean before = wanted.get(file);
    if (held && before != null && (before || !alone)) {
      return;
    }
    // Waiting for one while holding another could deadlock.
    leave();
    wanted.put(file, alone || Boolean.TRUE.equals(before));
    wanted.forEach(this::await);
    held = true;
  }

  private void await(Path file, boolean alone) {
    for (int polls = 0; !enter(file, alone); polls++) {
      if (polls == 0) {
        scope.info(scope.name() + " waits for its turn at the build's store");
      }
      LockSupport.parkNanos(POLL_NANOS);
      if (Thread.currentThread().isInterrupted()) {
        throw Problems.of("Interrupted while waiting for a turn at %s", file);
      }
    }
  }

  /** Whether no other class is using the store. The next test takes its turn anew. */
  synchronized boolean isAlone(Declaration store) {
    Path file = file(store);
    if (held && Boolean.TRUE.equals(wanted.get(file))) {
      return true;
    }
    held = false;
    leave(file);
    return enter(file, true);
  }

  @Override
  public synchronized void end(Outcome outcome) {
    leave();
  }

  private Path file(Declaration store) {
    return BuildFolders.of(scope.buildDirectory(), store.name())
        .resolveSibling(store.name() + ".turn");
  }

  private boolean enter(Path file, boolean alone) {
    synchronized (DOORS) {
      Door door = DOORS.computeIfAbsent(file, Door::new);
      boolean blocked =
          door.inside.entrySet().stream()
              .anyMatch(other -> other.getKey().thread != thread && (alone || other.getValue()));
      if (blocked || !door.lock(alone)) {
        return false;
      }
      door.inside.put(this, alone);
      return true;
    }
  }

  private void leave() {
    held = false;
    wanted.keySet().forEach(this::leave);
  }

  private void leave(Path file) {
    synchronized (DOORS) {
      Door door = DOORS.get(file);
      if (door != null && door.inside.remove(this) != null && door.inside.isEmpty()) {
        DOORS.remove(file);
        door.unlock();
      }
    }
  }

  /** This JVM's lock on one file. */
  private static final class Door {
    final Map<Turns, Boolean> inside = new HashMap<>();
    private final Path file;
    private @Nullable FileLock lock;

    Door(Path file) {
      this.file = file;
    }

    boolean lock(boolean alone) {
      if (lock != null && !(alone && lock.isShared())) {
        return true;
      }
      unlock();
      try {
        Files.createDirectories(file.getParent());
        FileChannel channel =
            FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
          lock = channel.tryLock(0, Long.MAX_VALUE, !alone);
        } finally {
          if (lock == null) {
            channel.close();
          }
        }
        return lock != null;
      } catch (IOException e) {
        throw Problems.of("Cannot lock %s: %s", file, e);
      }
    }

    void unlock() {
      FileLock last = lock;
      lock = null;
      try {
        if (last != null) {
          last.acquiredBy().close();
        }
      } catch (IOException e) {
        throw Problems.of("Cannot unlock %s: %s", file, e);
      }
    }
  }
}
