package dev.zkstore.internal.engine.apache;

import dev.zkstore.Ensemble;
import dev.zkstore.internal.traffic.Gate;
import dev.zkstore.internal.traffic.Ports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The members as users see them: each a process and the gate's port for it, moved together. */
final class ApacheEnsemble implements Ensemble {
  private final Cluster cluster;
  private final Gate gate;
  private final Ports ports;
  private final List<Handle> handles = new ArrayList<>();

  ApacheEnsemble(Cluster cluster, Gate gate) {
    this.cluster = cluster;
    this.gate = gate;
    this.ports = gate.ports;
    cluster.servers().forEach(server -> handles.add(new Handle(server)));
  }

  @Override
  public List<Member> members() {
    return List.copyOf(handles);
  }

  @Override
  public Member awaitLeader(Duration timeout) {
    return handles.get(cluster.awaitLeader(timeout).id - 1);
  }

  String connectString() {
    return handles.stream().map(Handle::connectString).collect(Collectors.joining(","));
  }

  /** Clients are let in only once the servers serve, or they would back off for a second. */
  void startAll() {
    start(handles);
  }

  private void start(List<Handle> starting) {
    cluster.start(starting.stream().map(handle -> handle.server).toList());
    gate.execute(() -> starting.forEach(handle -> ports.listen(handle.port)));
  }

  /** The members go first, so that they log nothing about the clients' leaving. */
  void stopAll() {
    gate.execute(
        () -> {
          cluster.kill();
          ports.pause();
          gate.closeAll();
        });
  }

  private final class Handle implements Member {
    private final MemberProcess server;
    private final int port;

    Handle(MemberProcess server) {
      this.server = server;
      this.port = server.id - 1;
    }

    @Override
    public int id() {
      return server.id;
    }

    @Override
    public String connectString() {
      return ports.connectString(port);
    }

    @Override
    public boolean isRunning() {
      return server.isRunning();
    }

    @Override
    public void stop() {
      gate.execute(() -> ports.pause(port));
      server.end(false);
    }

    @Override
    public void kill() {
      gate.execute(() -> ports.pause(port));
      server.end(true);
    }

    @Override
    public void restart() {
      stop();
      start(List.of(this));
    }

    @Override
    public String toString() {
      return "member " + id() + " at " + connectString();
    }
  }
}
