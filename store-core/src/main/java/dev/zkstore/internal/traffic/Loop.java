package dev.zkstore.internal.traffic;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A gate's thread and timers, and the only way for other threads to reach the gate. */
public abstract class Loop implements Runnable {
  public final Ports ports;
  public final Backend backend;
  private final Thread thread;
  private final Queue<Command<?>> commands = new ArrayDeque<>();
  private final Queue<Timer> timers = new PriorityQueue<>();
  private volatile boolean closing;
  private volatile boolean abandoned;
  private volatile @Nullable ZkStoreException failure;
  private volatile boolean ended;

  /** With no result, nobody waits for it. */
  private record Command<T>(Supplier<T> work, @Nullable CompletableFuture<T> result) {}

  private record Timer(long due, Runnable work) implements Comparable<Timer> {
    @Override
    public int compareTo(Timer other) {
      return Long.signum(due - other.due);
    }
  }

  Loop(Ports ports, Backend backend) {
    this.backend = backend;
    this.ports = ports;
    this.thread = Threads.daemon("zkstore-" + ports.port(0), this);
  }

  /** Does all that there is to do, after waiting at most this long for a socket or a wake-up. */
  abstract void turn(long millis) throws IOException;

  /** Comes after a turn or a command. */
  abstract void release();

  abstract void closeSockets();

  final void start() {
    thread.start();
  }

  /**
   * Runs work between two turns. When this returns, the txns that the work made are committed, and
   * their events have been handed to the sockets.
   */
  public final <T> T call(Supplier<T> work) {
    if (Thread.currentThread() == thread) {
      return work.get();
    }
    CompletableFuture<T> result = new CompletableFuture<>();
    if (!offer(new Command<>(work, result))) {
      throw gone();
    }
    try {
      return result.join();
    } catch (CompletionException e) {
      // A new exception, so that its stack is the caller's.
      Throwable cause = e.getCause();
      if (cause instanceof UnsupportedFeatureException) {
        throw new UnsupportedFeatureException(String.valueOf(cause.getMessage()));
      }
      throw new ZkStoreException(reason(cause), cause);
    }
  }

  public final void execute(Runnable work) {
    call(supplier(work));
  }

  /** Does not wait, and does nothing after the end. If the work throws, the store fails. */
  public final void post(Runnable work) {
    offer(new Command<>(supplier(work), null));
  }

  /** Runs work on this thread after so long. Only this thread may ask. */
  public final void after(long nanos, Runnable work) {
    timers.add(new Timer(System.nanoTime() + nanos, work));
  }

  /** After the end nothing changes any more, so the caller's own thread can look. */
  final <T> T callEvenIfEnded(Supplier<T> work) {
    try {
      return call(work);
    } catch (ZkStoreException e) {
      if (!hasEnded()) {
        throw e;
      }
      return work.get();
    }
  }

  /** Whether the gate has ended, by a close or a failure. */
  public final boolean hasEnded() {
    return ended;
  }

  private static Supplier<Boolean> supplier(Runnable work) {
    return () -> {
      work.run();
      return true;
    };
  }

  private boolean offer(Command<?> command) {
    synchronized (commands) {
      if (!ended) {
        commands.add(command);
        ports.wakeUp();
      }
      return !ended;
    }
  }

  /** Throws if the gate has failed. */
  public final void checkHealth() {
    if (failure != null) {
      throw gone();
    }
  }

  /** Says that the backend is about to go, so that what fails from now on is no failure. */
  public final void abandon() {
    abandoned = true;
  }

  /** Ends the gate and waits for that. The first call throws if it had failed. */
  public final void close() {
    boolean first = !closing;
    closing = true;
    ports.wakeUp();
    Threads.awaitEnd(thread);
    if (first && !abandoned) {
      checkHealth();
    }
  }

  @Override
  public final void run() {
    try {
      while (!closing) {
        // Listed first: a call then follows what its caller sent, and calls starve no socket.
        List<Command<?>> waiting = waiting();
        turn(waiting.isEmpty() ? millisUntilTimer() : 0);
        runTimers();
        release();
        for (Command<?> command : waiting) {
          perform(command);
        }
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
    try {
      closeSockets();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
    try {
      backend.close(failure);
    } catch (RuntimeException | Error e) {
      fail(e);
    }
    synchronized (commands) {
      ended = true;
      for (Command<?> command : commands) {
        if (command.result != null) {
          command.result.completeExceptionally(gone());
        }
      }
    }
  }

  private List<Command<?>> waiting() {
    synchronized (commands) {
      return commands.isEmpty() ? List.of() : List.copyOf(commands);
    }
  }

  private long millisUntilTimer() {
    Timer next = timers.peek();
    return next == null
        ? Long.MAX_VALUE
        : Math.max(0, next.due - System.nanoTime() + 999_999) / 1_000_000;
  }

  private void runTimers() {
    long now = timers.isEmpty() ? 0 : System.nanoTime();
    while (!timers.isEmpty() && timers.element().due - now <= 0) {
      timers.remove().work.run();
    }
  }

  /**
   * A command stays in the queue until it is done, so that a failure meanwhile still answers it.
   */
  private <T> void perform(Command<T> command) {
    backend.wake();
    T value = null;
    RuntimeException refusal = null;
    try {
      value = command.work.get();
    } catch (RuntimeException e) {
      refusal = e;
    }
    release();
    synchronized (commands) {
      commands.remove();
    }
    if (command.result == null) {
      if (refusal != null) {
        throw refusal;
      }
    } else if (refusal == null) {
      command.result.complete(value);
    } else {
      command.result.completeExceptionally(refusal);
    }
  }

  private void fail(Throwable cause) {
    ZkStoreException first = failure;
    if (first != null) {
      first.addSuppressed(cause);
    } else if (!abandoned) {
      ZkStoreException stopped =
          new ZkStoreException(
              "The store on port " + ports.port(0) + " has stopped: " + reason(cause), cause);
      failure = stopped;
      Tell.error(String.valueOf(stopped.getMessage()), cause);
    }
  }

  private static String reason(@Nullable Throwable cause) {
    return String.valueOf(cause instanceof ZkStoreException ? cause.getMessage() : cause);
  }

  private ZkStoreException gone() {
    ZkStoreException cause = failure;
    return cause == null
        ? new ZkStoreException("The store is closed")
        : new ZkStoreException(String.valueOf(cause.getMessage()), cause);
  }
}
