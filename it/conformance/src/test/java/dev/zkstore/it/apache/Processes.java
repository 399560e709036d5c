package dev.zkstore.it.apache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.zkstore.it.support.Await;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.condition.OS;

/** The processes of members that this JVM started. */
final class Processes {
  private Processes() {}

  /** The one that runs in this member's folder. */
  static ProcessHandle of(Path folder) {
    assumeTrue(OS.LINUX.isCurrentOs(), "finds processes by their command lines");
    String config = folder.resolve("zoo.cfg").toString();
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").endsWith(config))
        .findFirst()
        .orElseThrow();
  }

  static void freeze(Path folder) throws IOException, InterruptedException {
    long pid = of(folder).pid();
    assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + pid).start().waitFor()).isZero();
    Await.until("the process to stop", () -> state(pid) == 'T');
  }

  /**
   * An orphan that has exited counts as alive until init reaps it, and some containers never do.
   */
  static boolean hasEnded(ProcessHandle process) throws IOException {
    return !process.isAlive() || (OS.LINUX.isCurrentOs() && state(process.pid()) == 'Z');
  }

  /** The addresses that it listens on, in the kernel's hexadecimal and without their ports. */
  static List<String> listeningAddresses(ProcessHandle process) throws IOException {
    Set<String> sockets = new HashSet<>();
    for (File descriptor : new File("/proc/" + process.pid() + "/fd").listFiles()) {
      try {
        sockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (NoSuchFileException closedMeanwhile) {
        continue;
      }
    }
    List<String> addresses = new ArrayList<>();
    for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] fields = line.strip().split("\\s+");
        if (fields[3].equals("0A") && sockets.contains("socket:[" + fields[9] + "]")) {
          addresses.add(fields[1].substring(0, fields[1].indexOf(':')));
        }
      }
    }
    return addresses;
  }

  private static char state(long pid) throws IOException {
    String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
    return stat.charAt(stat.lastIndexOf(')') + 2);
  }
}
