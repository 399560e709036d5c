package dev.zkstore.internal.maven.hosting;

import static dev.zkstore.internal.build.DetachedStore.READY;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.build.DetachedStore;
import dev.zkstore.internal.build.HostedStore;
import dev.zkstore.internal.engine.remote.RemoteStore;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.internal.tools.CoreLog;
import dev.zkstore.internal.tools.Messages;
import dev.zkstore.model.ZkStoreException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The process of a detached store. It reads a {@link StoreSpec} from standard input, and answers on
 * standard output with the ready line or with why it ends. Its messages go to standard error.
 */
public final class DetachedMain {
  private DetachedMain() {}

  /** The one argument is the {@link DetachedStore}'s folder. */
  public static void main(String[] arguments)
      throws IOException, InterruptedException, ClassNotFoundException {
    PrintStream answer = new PrintStream(System.out, true, UTF_8);
    PrintStream output = new PrintStream(System.err, true, UTF_8);
    Messages messages =
        Messages.of(output::println, line -> output.println(DetachedStore.WARNING + line));
    CoreLog.sendTo(messages);
    StoreSpec spec = (StoreSpec) new ObjectInputStream(System.in).readObject();
    DetachedStore detached = new DetachedStore(Path.of(arguments[0]), spec.directory().toPath());
    try (FileChannel lock = detached.openLock()) {
      if (lock.tryLock() == null) {
        answer.println("Another Maven is starting this store at the same moment");
        return;
      }
      try (HostedStore store = spec.start(detached.folder())) {
        Runtime.getRuntime().addShutdownHook(new Thread(store::close));
        messages.say(READY);
        answer.println(READY);
        store.awaitDismissal();
        store.rules().warnings().forEach(messages::warn);
      } catch (ZkStoreException e) {
        answer.println(e.getMessage());
      }
    }
  }

  /** Forks the store's process, and returns once it serves. */
  public static RemoteStore launch(
      DetachedStore detached, StoreSpec spec, String classPath, Duration timeout, Messages messages)
      throws IOException, InterruptedException {
    Files.createDirectories(detached.folder());
    String folder = detached.folder().toString();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-cp", classPath, DetachedMain.class.getName(), folder)
            .redirectError(detached.output().toFile())
            .start();
    FutureTask<String> verdict = new FutureTask<>(() -> converse(process, spec));
    Threads.daemon("zkstore-launch", verdict).start();
    String problem;
    try {
      problem = verdict.get(timeout.toMillis(), TimeUnit.MILLISECONDS).strip();
      if (problem.equals(READY)) {
        DetachedStore.replay(
            detached.readOutput().lines().takeWhile(line -> !line.equals(READY)), messages);
        return detached.connect();
      }
    } catch (ExecutionException e) {
      problem = "The store's process ended at once: " + e.getCause();
    } catch (TimeoutException e) {
      problem =
          "<startTimeout>%s</startTimeout>: the store was not ready in that time. Give it longer"
              .formatted(Durations.format(timeout));
    }
    process.destroyForcibly().waitFor();
    String output = detached.readOutput();
    if (!detached.hasProcess()) {
      detached.forget();
    }
    throw new ZkStoreException(
        (problem.isEmpty() ? "The store's process ended" : problem)
            + (output.isEmpty() ? "" : "\nIts output was:\n" + output));
  }

  /** The ready line, or all that a process said which ended without one. */
  private static String converse(Process process, StoreSpec spec) throws IOException {
    try (ObjectOutputStream in = new ObjectOutputStream(process.getOutputStream())) {
      in.writeObject(spec);
    }
    StringBuilder said = new StringBuilder();
    BufferedReader answer = process.inputReader(UTF_8);
    for (String line = answer.readLine(); line != null; line = answer.readLine()) {
      if (line.endsWith(READY)) {
        return READY;
      }
      said.append(line).append('\n');
    }
    return said.toString();
  }
}
