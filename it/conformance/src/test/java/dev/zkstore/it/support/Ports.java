package dev.zkstore.it.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports for servers that cannot report the one they were given by the system. */
public final class Ports {
  private static final int FIRST = 12_000;
  private static final int COUNT = 20_000;

  /** Ports go in turn: one that was handed out looks free while its server boots or restarts. */
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

  private Ports() {}

  /** A free loopback port below the ephemeral range, so no client takes it during a restart. */
  public static int free() {
    IOException last = null;
    for (int attempt = 0; attempt < 100; attempt++) {
      int port = FIRST + NEXT.getAndIncrement() % COUNT;
      try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return probe.getLocalPort();
      } catch (IOException e) {
        last = e;
      }
    }
    throw new IllegalStateException("No free port", last);
  }
}
