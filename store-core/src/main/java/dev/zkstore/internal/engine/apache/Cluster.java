package dev.zkstore.internal.engine.apache;

import dev.zkstore.Engine;
import dev.zkstore.internal.client.ConnectString;
import dev.zkstore.internal.engine.apache.MemberProcess.Role;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.internal.traffic.KeptPort;
import dev.zkstore.model.ZkStoreException;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The members' processes as a group. It knows nothing of the relay. Safe on any thread. */
final class Cluster {
  /** For what takes a second or two on an idle machine. */
  static final Duration DEADLINE = Duration.ofMinutes(2);

  private static final int PORTS_PER_MEMBER = 4;

  private final List<MemberProcess> members = new ArrayList<>();
  private final List<KeptPort> kept = new ArrayList<>();
  private final Map<String, String> servers = new LinkedHashMap<>();
  private final Deque<Integer> ports;
  private int securePort;

  /** Picks the ports. */
  Cluster(int size) {
    ports = freePorts(PORTS_PER_MEMBER * size);
    for (int id = 1; size > 1 && id <= size; id++) {
      // With no client port here, /zookeeper/config offers Curator no way round the relay.
      servers.put("server." + id, MemberSettings.LOOPBACK + ":" + ports.pop() + ":" + ports.pop());
    }
  }

  /** What an ensemble has in {@code /zookeeper/config}; empty for a standalone server. */
  String memberList() {
    StringBuilder text = new StringBuilder();
    servers.forEach((name, address) -> text.append(name + "=" + address + ":participant\n"));
    return servers.isEmpty() ? "" : text + "version=0";
  }

  /** Writes each member's configuration, but forks nothing. */
  void configure(
      Engine.Apache engine,
      ServerClassPath classPath,
      MemberSettings settings,
      List<MemberFiles> folders) {
    for (MemberFiles files : folders) {
      int id = members.size() + 1;
      InetSocketAddress address = loopback(ports.pop());
      Map<String, String> lines = new LinkedHashMap<>(servers);
      lines.put("clientPortAddress", MemberSettings.LOOPBACK);
      lines.put("clientPort", Integer.toString(address.getPort()));
      if (settings.hasSecurePort()) {
        int port = id == 1 && settings.securePort() != 0 ? settings.securePort() : ports.pop();
        lines.put("secureClientPort", Integer.toString(port));
        securePort = id == 1 ? port : securePort;
      }
      members.add(
          new MemberProcess(
              id, address, files, files.configure(engine, classPath, settings, lines)));
    }
  }

  @SuppressWarnings("AddressSelection") // A literal, and the one that the members are given.
  static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(MemberSettings.LOOPBACK, port);
  }

  /** They are kept from others while a member is down, and a member can bind them all the same. */
  private Deque<Integer> freePorts(int count) {
    try {
      while (kept.size() < count) {
        kept.add(KeptPort.of(loopback(0)));
      }
    } catch (IOException e) {
      kept.forEach(KeptPort::close);
      throw new ZkStoreException("Cannot find a free port on loopback: " + e, e);
    }
    Deque<Integer> free = new ArrayDeque<>(kept.stream().map(KeptPort::port).toList());
    if (File.separatorChar == '\\') {
      // On Windows it could not.
      kept.forEach(KeptPort::close);
    }
    return free;
  }

  List<MemberProcess> servers() {
    return members;
  }

  /** The first member's, or 0 if there is none. */
  int securePort() {
    return securePort;
  }

  List<MemberProcess> running() {
    return members.stream().filter(MemberProcess::isRunning).toList();
  }

  /** The members that run, with no gate before them. */
  ConnectString connectString() {
    return ConnectString.parse(
        running().stream()
            .map(member -> MemberSettings.LOOPBACK + ":" + member.address.getPort())
            .collect(Collectors.joining(",")));
  }

  boolean quorumRuns() {
    return running().size() > members.size() / 2;
  }

  /** Starts these, and waits until all that run serve or, short of a quorum, answer. */
  void start(List<MemberProcess> starting) {
    starting.forEach(MemberProcess::start);
    if (!Threads.poll(() -> firstLate() == null, DEADLINE, "ZooKeeper")) {
      MemberProcess late = firstLate();
      if (late != null) {
        throw late.failure("did not serve within " + Durations.format(DEADLINE));
      }
    }
  }

  private @Nullable MemberProcess firstLate() {
    Role least = quorumRuns() ? Role.FOLLOWER : Role.WITHOUT_QUORUM;
    Optional<MemberProcess> late =
        running().stream().filter(member -> member.role().compareTo(least) < 0).findFirst();
    // One that has died is not among those that run.
    checkHealth();
    return late.orElse(null);
  }

  MemberProcess awaitLeader(Duration timeout) {
    List<Role> roles = new ArrayList<>();
    BooleanSupplier led =
        () -> {
          checkHealth();
          roles.clear();
          members.forEach(member -> roles.add(member.role()));
          long serving = roles.stream().filter(r -> r.compareTo(Role.FOLLOWER) >= 0).count();
          return roles.contains(Role.LEADER) && serving > members.size() / 2;
        };
    if (!Threads.poll(led, timeout, "ZooKeeper")) {
      throw new ZkStoreException(
          "No leader served within %s. %d of %d members run, and a quorum is %d"
              .formatted(
                  Durations.format(timeout),
                  running().size(),
                  members.size(),
                  members.size() / 2 + 1));
    }
    return members.get(roles.indexOf(Role.LEADER));
  }

  void checkHealth() {
    members.forEach(MemberProcess::checkHealth);
  }

  void kill() {
    members.forEach(member -> member.end(true));
  }

  void retire() {
    kept.forEach(KeptPort::close);
    members.forEach(MemberProcess::retire);
  }
}
