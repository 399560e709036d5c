package dev.zkstore.internal.engine.apache;

import dev.zkstore.internal.client.ConnectString;
import dev.zkstore.internal.engine.apache.MemberProcess.Role;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.internal.traffic.KeptPort;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The members' processes as a group. It knows nothing of the relay. Safe on any thread. */
final class Cluster implements AutoCloseable {
  /** For what takes a second or two on an idle machine. */
  static final Duration DEADLINE = Duration.ofMinutes(2);

  private static final int START_ATTEMPTS = 3;

  private final List<MemberFiles> folders;
  private final List<MemberProcess> members = new ArrayList<>();
  private final List<KeptPort> kept = new ArrayList<>();
  private final Map<String, String> servers = new LinkedHashMap<>();
  private int securePort;

  private Cluster(List<MemberFiles> folders) {
    this.folders = folders;
  }

  /** Returns once a member serves this state from each folder. A failure leaves none running. */
  static Cluster serving(State state, List<MemberFiles> folders, MemberSettings settings) {
    for (int attempt = 1; ; attempt++) {
      Cluster fresh = new Cluster(folders);
      try {
        fresh.layOut(state, settings);
        fresh.start(fresh.members);
        return fresh;
      } catch (RuntimeException | Error e) {
        try (fresh) {
          // A port that was free when it was picked can be taken before a member binds it.
          if (attempt == START_ATTEMPTS
              || !String.valueOf(e.getMessage()).contains("BindException")) {
            throw e;
          }
        }
      }
    }
  }

  /** Picks the ports and writes each member's files, but forks nothing. */
  private void layOut(State state, MemberSettings settings) {
    for (int id = 1; folders.size() > 1 && id <= folders.size(); id++) {
      // With no client port here, /zookeeper/config offers Curator no way round the relay.
      servers.put("server." + id, MemberSettings.LOOPBACK + ":" + freePort() + ":" + freePort());
    }
    writeData(state, false);
    for (MemberFiles files : folders) {
      InetSocketAddress address = loopback(freePort());
      Map<String, String> lines = new LinkedHashMap<>(servers);
      lines.put("clientPortAddress", MemberSettings.LOOPBACK);
      lines.put("clientPort", Integer.toString(address.getPort()));
      if (settings.hasSecurePort()) {
        int port = files.id == 1 && settings.securePort() != 0 ? settings.securePort() : freePort();
        lines.put("secureClientPort", Integer.toString(port));
        securePort = files.id == 1 ? port : securePort;
      }
      members.add(new MemberProcess(address, files, files.configure(settings, lines)));
    }
    if (File.separatorChar == '\\') {
      // On Windows a member could not bind a port that is kept.
      kept.forEach(KeptPort::close);
    }
  }

  /** Replaces each member's data, while none runs. */
  void writeData(State state, boolean keepEpoch) {
    State withMembers = SeedFit.withMembers(state, servers);
    folders.forEach(folder -> folder.writeData(withMembers, keepEpoch));
  }

  @SuppressWarnings("AddressSelection") // A literal, and the one that the members are given.
  static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(MemberSettings.LOOPBACK, port);
  }

  /** It is kept from others while a member is down, and the member can bind it all the same. */
  private int freePort() {
    try {
      KeptPort port = KeptPort.of(loopback(0));
      kept.add(port);
      return port.port();
    } catch (IOException e) {
      throw Problems.of("Cannot find a free port on loopback: %s", e);
    }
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
      throw Problems.of(
          "No leader served within %s. %d of %d members run, and a quorum is %d",
          Durations.format(timeout), running().size(), members.size(), members.size() / 2 + 1);
    }
    return members.get(roles.indexOf(Role.LEADER));
  }

  void checkHealth() {
    members.forEach(MemberProcess::checkHealth);
  }

  void kill() {
    members.forEach(member -> member.end(true));
  }

  @Override
  public void close() {
    kept.forEach(KeptPort::close);
    members.forEach(MemberProcess::retire);
  }
}
