package dev.zkstore.internal.service;

import dev.zkstore.internal.state.State;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The live sessions, and when each expires. Times are monotonic milliseconds. */
final class Sessions {
  private final Map<Long, LiveSession> byId = new HashMap<>();
  private final TreeSet<LiveSession> queue = new TreeSet<>();
  private final Set<Long> immortal;
  private final int tick;
  private long nextId;

  Sessions(long firstId, int tickTime, Set<Long> immortal) {
    this.nextId = firstId;
    this.tick = Math.max(1, tickTime);
    this.immortal = immortal;
  }

  /** Starts over from a session table, with a full timeout for each. */
  void restart(State state, long now) {
    byId.clear();
    queue.clear();
    for (Map.Entry<Long, Integer> session : state.index().sessions().entrySet()) {
      add(new LiveSession(session.getKey(), session.getValue(), false), now);
    }
  }

  LiveSession open(int timeout, boolean local, long now) {
    while (byId.containsKey(nextId)) {
      nextId++;
    }
    return add(new LiveSession(nextId++, timeout, local), now);
  }

  private LiveSession add(LiveSession session, long now) {
    byId.put(session.id, session);
    renew(session, session.timeout, now);
    return session;
  }

  @Nullable LiveSession get(long id) {
    return byId.get(id);
  }

  Collection<LiveSession> all() {
    return byId.values();
  }

  void renew(LiveSession session, int timeout, long now) {
    session.timeout = timeout;
    session.lastHeard = now;
    requeue(session);
  }

  void remove(LiveSession session) {
    byId.remove(session.id);
    queue.remove(session);
  }

  long deadline(LiveSession session) {
    return ((session.lastHeard + session.timeout) / tick + 1) * tick;
  }

  /** No session expires before this. */
  long nextCheck() {
    return queue.isEmpty() ? Long.MAX_VALUE : queue.first().checkAt;
  }

  /** The session that has been due the longest, if any is. */
  @Nullable LiveSession due(long now) {
    while (nextCheck() <= now) {
      LiveSession first = queue.first();
      if (deadline(first) == first.checkAt) {
        return first;
      }
      requeue(first);
    }
    return null;
  }

  private void requeue(LiveSession session) {
    queue.remove(session);
    session.checkAt = deadline(session);
    if (!immortal.contains(session.id)) {
      queue.add(session);
    }
  }
}
