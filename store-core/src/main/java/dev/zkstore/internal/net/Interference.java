package dev.zkstore.internal.net;

import dev.zkstore.fault.Action;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.fault.Rule;
import dev.zkstore.internal.fault.Rules;
import dev.zkstore.internal.service.ForcedError;
import dev.zkstore.internal.service.Service;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out fault rules on the embedded server's connections. */
public final class Interference {
  private static final long EVERYONE = 0;

  private final Server server;
  private final Service service;
  private final Rules rules;
  private final List<Partition> partitions = new ArrayList<>();
  private final Set<Rule> readOnlyRules = new HashSet<>();
  private final Set<Connection> holding = new HashSet<>();
  private final List<Runnable> unrecorded = new ArrayList<>();

  private record Partition(Rule rule, long session) {}

  Interference(Server server, Loop loop, @Nullable Path directory) {
    this.server = server;
    this.service = server.service;
    this.rules =
        new Rules(
            directory,
            rule -> {
              if (!loop.hasEnded()) {
                loop.execute(() -> release(rule));
              }
            });
  }

  /** Safe on any thread, unlike the rest. */
  public Rules rules() {
    return rules;
  }

  public Rule inject(Fault fault) {
    long session = fault.session().orElse(EVERYONE);
    if (fault.session().isPresent() && !service.timeLeft().containsKey(session)) {
      throw new ZkStoreException(
          "The fault "
              + Texts.quote(fault.toString())
              + " names a session that is not open. The open ones are "
              + service.timeLeft().keySet().stream().limit(20).map(Texts::hex).toList());
    }
    Rule rule = rules.add(fault);
    if (rule.isImmediate()) {
      note(rule, session, "");
      happen(rule, 0, session);
    }
    return rule;
  }

  /** Injects a builder's rule, unless it would be over before any client could meet it. */
  public void injectAtStart(Fault fault) {
    boolean lasts =
        fault.actions().contains(Action.Event.PARTITION)
            || fault.actions().contains(Action.Event.READ_ONLY);
    boolean endsSessions =
        fault.actions().contains(Action.Event.EXPIRE_SESSION) && !service.timeLeft().isEmpty();
    if (Rule.isImmediate(fault) && fault.session().isEmpty() && !lasts && !endsSessions) {
      throw new ZkStoreException(
          "The fault "
              + Texts.quote(fault.toString())
              + " would happen as the store starts, before any client is there. Select a request"
              + " with op, path, after or probability, or inject it later through faults()");
    }
    inject(fault);
  }

  /** Runs a request as the rules allow. False if it must wait for a partition to heal. */
  boolean process(Connection connection, int xid, Request request) {
    long session = connection.sessionId();
    Rule.Match match = connection.exempt ? null : rules.select(session, request);
    connection.exempt = false;
    if (match == null) {
      service.process(connection, xid, request, null);
      return true;
    }
    Rule rule = match.rule();
    Action action = rule.fault().actions().get(0);
    note(rule, session, match.request());
    long position = connection.position();
    if (action instanceof Action.Event) {
      happen(rule, 0, session);
      connection.exempt = true;
      return false;
    } else if (action instanceof Action.LoseRequest) {
      service.drop(connection);
    } else if (action instanceof Action.Fail fail) {
      service.process(connection, xid, request, new ForcedError(match.index(), fail.error()));
    } else if (action instanceof Action.LoseReply) {
      service.process(connection, xid, request, null);
      connection.rewindTo(position);
      service.drop(connection);
    } else {
      long nanos = action instanceof Action.Delay delay ? delay.by().toNanos() : Long.MAX_VALUE;
      connection.holds.add(new Connection.Hold(position, rule, System.nanoTime(), nanos));
      holding.add(connection);
      service.process(connection, xid, request, null);
    }
    happen(rule, 1, session);
    return true;
  }

  /** Lets a rule's events happen, from the one at {@code first} on. */
  private void happen(Rule rule, int first, long session) {
    List<Action> actions = rule.fault().actions();
    for (Action action : actions.subList(first, actions.size())) {
      Action.Event event = (Action.Event) action;
      switch (event) {
        case DISCONNECT -> {
          for (Connection connection : connectionsOf(session)) {
            connection.cutOff = false;
            server.connections.abort(connection);
          }
        }
        case PARTITION -> {
          partitions.add(new Partition(rule, session));
          connectionsOf(session).forEach(connection -> connection.cutOff(connection.sessionId()));
        }
        case EXPIRE_SESSION ->
            (session == EVERYONE ? service.timeLeft().keySet() : Set.of(session))
                .forEach(this::expire);
        case READ_ONLY -> {
          readOnlyRules.add(rule);
          setReadOnly(true);
        }
        case CRASH, POWER_LOSS -> server.crash(event == Action.Event.POWER_LOSS);
      }
    }
  }

  private void expire(long session) {
    if (service.isReadOnly() && service.state().index().sessions().containsKey(session)) {
      // A member without a quorum learns of a txn only by rejoining, which drops its clients.
      server.connections.abortAll();
    }
    service.expire(session);
  }

  private List<Connection> connectionsOf(long session) {
    List<Connection> connections = server.connections.all();
    connections.removeIf(
        connection ->
            connection.hungUp || (session != EVERYONE && connection.sessionId() != session));
    return connections;
  }

  private void setReadOnly(boolean value) {
    if (service.isReadOnly() != value) {
      server.connections.abortAll();
      service.setReadOnly(value);
    }
  }

  /** Whether a connection for this session, or for none yet, gets no answer. */
  boolean isCutOff(long session) {
    return partitions.stream()
        .anyMatch(partition -> partition.session == EVERYONE || partition.session == session);
  }

  private void note(Rule rule, long session, String request) {
    long zxid = service.state().zxid();
    long time = server.clock.epoch();
    unrecorded.add(() -> rules.record(rule, zxid, time, session, request));
  }

  /** Called after each commit and before its output leaves, so a client never outruns a count. */
  void committed() {
    if (!unrecorded.isEmpty()) {
      unrecorded.forEach(Runnable::run);
      unrecorded.clear();
    }
    if (!holding.isEmpty()) {
      long now = System.nanoTime();
      for (Connection connection : holding) {
        while (!connection.holds.isEmpty() && connection.holds.getFirst().nanosLeft(now) <= 0) {
          connection.holds.removeFirst();
          connection.markDirty();
        }
      }
      holding.removeIf(connection -> connection.closed || connection.holds.isEmpty());
    }
  }

  long millisUntilNextDelayEnds() {
    long millis = Long.MAX_VALUE;
    for (Connection connection : holding) {
      if (!connection.holds.isEmpty()) {
        millis =
            Math.min(
                millis,
                Math.max(0, connection.holds.getFirst().nanosLeft(System.nanoTime())) / 1_000_000
                    + 1);
      }
    }
    return millis;
  }

  private void release(Rule rule) {
    for (Connection connection : holding) {
      if (connection.holds.removeIf(hold -> hold.rule() == rule)) {
        connection.markDirty();
      }
    }
    if (partitions.removeIf(partition -> partition.rule == rule)) {
      for (Connection connection : server.connections.all()) {
        if (connection.cutOff && !isCutOff(connection.cutOffSession)) {
          connection.cutOff = false;
          server.connections.resumable.add(connection);
        }
      }
    }
    if (readOnlyRules.remove(rule)) {
      setReadOnly(!readOnlyRules.isEmpty());
    }
  }

  /** Forgets all rules and what they caused. All clients must be gone. */
  public void clear() {
    rules.clear();
    partitions.clear();
    readOnlyRules.clear();
    setReadOnly(false);
  }
}
