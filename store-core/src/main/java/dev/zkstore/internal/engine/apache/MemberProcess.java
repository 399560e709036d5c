package dev.zkstore.internal.engine.apache;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.client.ServerLink;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One server's process, over all its starts. Safe on any thread. */
final class MemberProcess {
  private static final int ANSWER_MILLIS = 5000;
  private static final int AMPLE_SESSION_MILLIS = 60_000;
  private static final Duration GRACE = Duration.ofSeconds(10);
  private static final int LOG_TAIL_BYTES = 256 * 1024;
  private static final int LINES_IN_MESSAGE = 12;
  private static final Pattern TROUBLE =
      Pattern.compile("\\] ERROR |^(Caused by: |Exception in thread .*)?[\\w.$]+(Exception|Error)");

  /** What a server says of itself. */
  enum Role {
    UNREACHABLE,
    WITHOUT_QUORUM,
    FOLLOWER,
    LEADER
  }

  final int id;
  final InetSocketAddress address;
  private final MemberFiles files;
  private final ProcessBuilder command;

  /** Null while it is meant to be down. */
  private volatile @Nullable Process process;

  private volatile long logStart;
  private boolean retired;

  MemberProcess(InetSocketAddress address, MemberFiles files, ProcessBuilder command) {
    this.id = files.id;
    this.address = address;
    this.files = files;
    this.command = command;
  }

  /** Forks the server, unless it runs. */
  synchronized void start() {
    if (retired) {
      throw new ZkStoreException("The store is closed");
    }
    if (!isRunning()) {
      logStart = files.serverLog().toFile().length();
      try {
        process = command.start();
      } catch (IOException e) {
        throw Problems.of("Cannot start ZooKeeper member %s: %s", id, e);
      }
    }
  }

  boolean isRunning() {
    Process current = process;
    return current != null && current.isAlive();
  }

  /** Ends the process, and returns once it is gone. */
  synchronized void end(boolean forcibly) {
    Process ending = process;
    process = null;
    if (ending != null) {
      if (!forcibly) {
        ending.toHandle().destroy();
        exit(ending, GRACE);
      }
      exit(ending.destroyForcibly(), GRACE);
      if (ending.isAlive()) {
        throw Problems.of(
            "ZooKeeper member %s (process %s) outlived being killed", id, ending.pid());
      }
    }
  }

  /** Not to be cut short by an interrupt, or a test that timed out would leave its ports taken. */
  private static void exit(Process ending, Duration limit) {
    ending.onExit().completeOnTimeout(ending, limit.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  /** Kills it for good. */
  synchronized void retire() {
    retired = true;
    end(true);
  }

  /** Has a session ended, by attaching to it as its client would. False if it is not serving. */
  boolean expire(long session) {
    Duration patience = Duration.ofMillis(ANSWER_MILLIS);
    try (ServerLink link = ServerLink.connect(address, patience)) {
      // An expiry is logged as a closeSession with cxid 0.
      if (link.greet(session, AMPLE_SESSION_MILLIS) > 0
          && link.call(0, OpCode.CLOSE_SESSION, out -> {}) != 0) {
        // A server that demands authentication refuses the close, but takes the shortest timeout.
        try (ServerLink again = ServerLink.connect(address, patience)) {
          again.greet(session, 1);
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Asks with {@code srvr}, which no whitelist can turn off. */
  Role role() {
    if (!isRunning()) {
      return Role.UNREACHABLE;
    }
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.setSoTimeout(ANSWER_MILLIS);
      socket.connect(address, ANSWER_MILLIS);
      socket.getOutputStream().write("srvr".getBytes(US_ASCII));
      String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);
      if (answer.contains("Mode: leader") || answer.contains("Mode: standalone")) {
        return Role.LEADER;
      }
      return answer.contains("Mode: follower") ? Role.FOLLOWER : Role.WITHOUT_QUORUM;
    } catch (IOException e) {
      return Role.UNREACHABLE;
    }
  }

  /** Throws if the process ended and nobody asked it to. */
  void checkHealth() {
    Process current = process;
    if (current != null && !current.isAlive() && current == process) {
      throw failure("exited with code " + current.exitValue());
    }
  }

  /** An error that quotes the trouble in the server's log since its last start. */
  ZkStoreException failure(String what) {
    StringBuilder message = new StringBuilder("ZooKeeper member " + id + " " + what);
    message.append(". From ").append(files.serverLog()).append(':');
    try (RandomAccessFile log = new RandomAccessFile(files.serverLog().toFile(), "r")) {
      long end = log.length();
      log.seek(Math.max(logStart, end - LOG_TAIL_BYTES));
      byte[] tail = new byte[(int) (end - log.getFilePointer())];
      log.readFully(tail);
      List<String> all = new String(tail, UTF_8).lines().toList();
      List<String> trouble = all.stream().filter(TROUBLE.asPredicate()).distinct().toList();
      List<String> lines = trouble.isEmpty() ? all : trouble;
      for (String line :
          lines.subList(Math.max(0, lines.size() - LINES_IN_MESSAGE), lines.size())) {
        message.append("\n  ").append(Texts.printable(line));
      }
    } catch (IOException e) {
      message.append(' ').append(e);
    }
    return new ZkStoreException(message.toString());
  }
}
