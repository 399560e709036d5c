package dev.zkstore.internal.engine.apache;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.fault.Action;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.thread.Threads;
import dev.zkstore.internal.traffic.Backend;
import dev.zkstore.internal.traffic.Connection;
import dev.zkstore.internal.traffic.FarSide;
import dev.zkstore.internal.traffic.Ports;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Watch;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Real servers behind the gate, one for each of its ports. An event such as a crash runs on the
 * gate's thread too, so no request passes meanwhile.
 */
final class Relay implements Backend {
  private final Ports ports;
  private final Cluster cluster;
  private final Committed committed;
  private final boolean tls;
  private final Set<MemberLink> links = new LinkedHashSet<>();

  Relay(Ports ports, Cluster cluster, Committed committed, boolean tls) {
    this.ports = ports;
    this.cluster = cluster;
    this.committed = committed;
    this.tls = tls;
  }

  /** Refuses what cannot be done to a real server from outside. */
  static void check(Fault fault, boolean tls) {
    for (Action action : fault.actions()) {
      String why = null;
      if (action instanceof Action.Fail) {
        why = "a real server cannot be made to fail a valid request";
      } else if (action == Action.Event.POWER_LOSS) {
        why = "the power of a real server cannot be cut. Use crash";
      } else if (action == Action.Event.READ_ONLY) {
        why =
            "a real server turns read-only only without a quorum. Set readonlymode.enabled=true"
                + " and stop members through ensemble()";
      } else if (tls && !fault.equals(Fault.of(Action.Event.CRASH))) {
        why = "TLS is on, and the relay can neither read nor stop such clients";
      }
      if (why != null) {
        throw new UnsupportedFeatureException(
            "The apache engine cannot inject " + Texts.quote(fault.toString()) + ": " + why);
      }
    }
  }

  @Override
  public void check(Fault fault) {
    check(fault, tls);
  }

  List<Watch> watches() {
    return links.stream().flatMap(link -> link.watches.set.stream()).toList();
  }

  @Override
  public FarSide attach(Connection connection, int port) throws IOException {
    return new MemberLink(connection, cluster.servers().get(port).address, ports, committed, links);
  }

  @Override
  public List<InetSocketAddress> ownAddresses() {
    return cluster.securePort() == 0 ? List.of() : List.of(Cluster.loopback(cluster.securePort()));
  }

  @Override
  public long time() {
    return System.currentTimeMillis();
  }

  @Override
  public long zxid() {
    return committed.lastZxidRead();
  }

  @Override
  public Tree tree() {
    return committed.latest();
  }

  @Override
  public Set<Long> sessions() {
    return committed.latest().index().sessions().keySet();
  }

  @Override
  public void expire(long session) {
    AtomicBoolean asked = new AtomicBoolean();
    BooleanSupplier isOver =
        () -> {
          if (!committed.latest().index().hasSession(session)) {
            return true;
          } else if (!cluster.quorumRuns()) {
            throw Problems.of(
                "Session %s cannot expire while no quorum of members runs. Restart them first",
                Texts.hex(session));
          } else if (!asked.get()) {
            asked.set(cluster.running().stream().anyMatch(member -> member.expire(session)));
          }
          return false;
        };
    if (!Threads.poll(isOver, Cluster.DEADLINE, "ZooKeeper")) {
      throw Problems.of(
          "Session %s did not end within %s",
          Texts.hex(session), Durations.format(Cluster.DEADLINE));
    }
  }

  @Override
  public void crash(boolean dropUncommitted) {
    List<MemberProcess> running = cluster.running();
    cluster.kill();
    cluster.start(running.isEmpty() ? cluster.servers() : running);
    if (running.isEmpty()) {
      ports.listen();
    }
  }

  @Override
  public void setReadOnly(boolean value) {
    check(Fault.of(Action.Event.READ_ONLY));
  }

  @Override
  public void reap() {
    throw new UnsupportedFeatureException(
        "The apache engine cannot run the pass over containers and TTL nodes: a real server times it itself. Set znode.container.checkIntervalMs to have it come sooner");
  }
}
