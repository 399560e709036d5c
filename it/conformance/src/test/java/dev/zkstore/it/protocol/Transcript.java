package dev.zkstore.it.protocol;

import dev.zkstore.it.support.RawClient;
import dev.zkstore.it.support.RawClient.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One server, the connections made to it, and all that they sent and saw, as lines of text. */
final class Transcript implements AutoCloseable {
  private final Server server;
  private final List<String> lines = new ArrayList<>();
  private final List<RawClient> clients = new ArrayList<>();
  private final Map<Long, String> sessions = new HashMap<>(Map.of(0L, "0"));
  private Function<Reply, Optional<Reply>> planted = Optional::of;
  private boolean restarted;
  private long zxid;

  Transcript(Server server) {
    this.server = server;
  }

  Server server() {
    return server;
  }

  /** A connection that has sent nothing yet. */
  Peer connect() {
    return adopt(RawClient.connect(server.port()));
  }

  Peer adopt(RawClient client) {
    clients.add(client);
    return new Peer(this, client, "c" + clients.size());
  }

  /** A connection with a new session. */
  Peer session() {
    return connect().open(60_000);
  }

  void restart() {
    note("restart");
    server.restart();
    restarted = true;
  }

  boolean restarted() {
    return restarted;
  }

  /** The highest zxid that any reply has shown. */
  long zxid() {
    return zxid;
  }

  /** Changes or drops frames as they arrive, as a faulty server would. */
  void plant(Function<Reply, Optional<Reply>> fault) {
    planted = fault;
  }

  Optional<Reply> arrived(Reply frame) {
    zxid = Math.max(zxid, frame.zxid());
    return planted.apply(frame);
  }

  /** Names a session by the order in which ids were first seen. */
  String sessionName(long id) {
    return sessions.computeIfAbsent(id, unseen -> "s" + sessions.size());
  }

  void note(String line) {
    lines.add(line);
  }

  /** Adds every txn in the server's log files. */
  void noteLog() {
    new LogText(this).read(server.dataDir().resolve("version-2")).forEach(this::note);
  }

  List<String> lines() {
    return lines;
  }

  @Override
  public void close() {
    clients.forEach(RawClient::close);
  }
}
