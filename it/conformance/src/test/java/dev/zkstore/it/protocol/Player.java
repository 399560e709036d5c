package dev.zkstore.it.protocol;

import static java.util.Objects.requireNonNull;

import dev.zkstore.it.protocol.Step.Hello;
import dev.zkstore.it.support.Op;
import dev.zkstore.it.support.Out;
import dev.zkstore.it.support.RawClient;
import dev.zkstore.it.support.RawClient.Reply;
import dev.zkstore.it.support.RawClient.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Plays a script on one server, then reads its whole tree and its log. */
final class Player {
  private final Transcript on;
  private final Map<Integer, Peer> peers = new TreeMap<>();
  private final Map<Integer, Session> sessions = new TreeMap<>();

  private Player(Transcript on) {
    this.on = on;
  }

  static void play(List<Step> script, Transcript on) {
    Player player = new Player(on);
    script.forEach(player::play);
    player.peers.values().forEach(Peer::ping);
    player.readTree();
    on.noteLog();
  }

  private void play(Step step) {
    if (step instanceof Step.Send send) {
      peer(send.client()).send(send.calls());
    } else if (step instanceof Step.Risk risk) {
      Peer peer = peer(risk.client());
      // A close may drop events that are still queued, so they are collected first.
      peer.ping();
      peer.risk(risk.call());
    } else if (step instanceof Step.Connect connect) {
      connect(connect);
    } else {
      peers.values().forEach(Peer::ping);
      on.restart();
      peers.values().forEach(Peer::awaitEnd);
    }
  }

  private Peer peer(int client) {
    for (Hello hello : List.of(Hello.RESUME, Hello.NEW)) {
      if (!peers.containsKey(client) || !peers.get(client).attached()) {
        connect(new Step.Connect(client, hello, Generator.LEAST_TIMEOUT, true, true));
      }
    }
    return peers.get(client);
  }

  private void connect(Step.Connect step) {
    Peer old = peers.get(step.client());
    if (old != null) {
      old.ping();
      if (step.hangUp()) {
        old.hangUp();
      }
    }
    Peer peer = on.connect().hello(step.toString(), hello(step));
    if (old != null) {
      old.ping();
    }
    if (peer.attached()) {
      if (old != null) {
        old.hangUp();
      }
      peers.put(step.client(), peer);
      sessions.put(step.client(), peer.session());
    }
  }

  private Out hello(Step.Connect step) {
    Session session = step.hello() == Hello.NEW ? null : sessions.get(step.client());
    long id = session == null ? 0 : session.id();
    byte[] password = session == null ? new byte[16] : session.password();
    Out hello =
        RawClient.hello(
            step.hello() == Hello.FUTURE_ZXID ? on.zxid() + 1000 : on.zxid(),
            step.timeout(),
            step.hello() == Hello.UNKNOWN_ID ? 77 : id,
            step.hello() == Hello.WRONG_PASSWORD ? new byte[16] : password);
    return step.readOnlyByte() ? hello.bool(false) : hello;
  }

  private void readTree() {
    Peer reader = on.connect().open(Generator.LEAST_TIMEOUT);
    reader.send(Calls.authAsSuper());
    Deque<String> paths = new ArrayDeque<>(List.of("/"));
    while (!paths.isEmpty()) {
      String path = paths.pop();
      Reply children =
          requireNonNull(
              reader.send(
                  Calls.getData(path),
                  Calls.about(Op.GET_ACL, path),
                  Calls.read(Op.GET_CHILDREN, path, false)));
      if (children.err() == 0) {
        String prefix = path.equals("/") ? path : path + "/";
        children.in().strings().stream().sorted().forEach(name -> paths.add(prefix + name));
      }
    }
  }
}
