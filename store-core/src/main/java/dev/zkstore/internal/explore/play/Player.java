package dev.zkstore.internal.explore.play;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.explore.StepKind;
import dev.zkstore.internal.engine.GatedStore;
import dev.zkstore.internal.engine.embedded.EmbeddedStore;
import dev.zkstore.internal.explore.plan.Plan;
import dev.zkstore.internal.explore.plan.PlanPoint;
import dev.zkstore.internal.explore.plan.PlanPoint.Moment;
import dev.zkstore.internal.explore.plan.Shapes;
import dev.zkstore.internal.explore.play.Roster.Actor;
import dev.zkstore.internal.explore.play.Roster.Pending;
import dev.zkstore.internal.explore.play.Sighting.Trait;
import dev.zkstore.internal.traffic.Frame;
import dev.zkstore.internal.traffic.Gate;
import dev.zkstore.internal.traffic.Policy;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The policy of one run: it watches for its plan's points, and has their steps carried out. */
public final class Player implements Policy {
  private static final long LOOK = MILLISECONDS.toNanos(1);
  private static final long REST = MILLISECONDS.toNanos(20);
  private static final int SETTLE_SECONDS = 5;

  private final ZkStore store;
  private final Gate gate;
  private final List<Cue> cues;
  private final Roster roster;
  private final Recording recording = new Recording();
  private final Effects effects;
  private final Waits waits;
  private boolean inRange;
  private boolean detached;
  private boolean looking;
  private int settling;
  private long settleSilence;
  private long lastFrame;
  private @Nullable Sighting lastAnswered;

  /**
   * What a run came to.
   *
   * @param roles its clients, by the numbers that they had in it
   * @param lanes the number in the trace of each client that has another there
   * @param unsupported the engine's refusal of a step
   */
  public record Played(
      Recording recording,
      List<Cast.Role> roles,
      Map<Integer, Integer> lanes,
      Optional<UnsupportedFeatureException> unsupported) {}

  private Player(ZkStore store, Gate gate, Plan plan, Roster roster, Pace pace) {
    this.store = store;
    this.gate = gate;
    this.roster = roster;
    cues = plan.steps().stream().map(Cue::new).toList();
    effects = new Effects(gate, roster, recording, pace);
    waits = effects.waits();
  }

  /** Takes its place at the store's gate. No step happens until {@link #begin()}. */
  public static Player attach(ZkStore store, Plan plan, Cast cast, Shapes shapes, Pace pace) {
    if (!(store instanceof GatedStore gated)) {
      throw new UnsupportedFeatureException(
          "The explorer needs a store that it starts itself, on the embedded or the apache engine");
    }
    Player player = new Player(store, gated.gate(), plan, new Roster(cast, shapes), pace);
    gated.gate().execute(() -> gated.gate().setPolicy(player));
    return player;
  }

  public synchronized void begin() {
    inRange = true;
  }

  /** Ends all that lasts, and returns what happened until now. */
  public Played end() {
    Played played;
    synchronized (this) {
      noteRest(REST);
      inRange = false;
      played =
          new Played(
              recording.copy(), roster.roles(), roster.lanesThatDiffer(), effects.unsupported());
    }
    onGate(this::endWaits);
    return played;
  }

  private synchronized void endWaits() {
    cues.forEach(cue -> cue.spent = true);
    waits.endAll();
  }

  /** Leaves the gate, which may serve the next run. */
  public void detach() {
    synchronized (this) {
      detached = true;
    }
    onGate(() -> gate.setPolicy(null));
  }

  private void onGate(Runnable task) {
    try {
      gate.execute(task);
    } catch (ZkStoreException closed) {
      // The test has closed its store, and nothing waits there any more.
    }
  }

  @Override
  public synchronized Verdict decide(Frame frame) {
    noteRest(REST);
    lastFrame = System.nanoTime();
    waits.traffic();
    Actor actor = roster.actor(frame.client(), frame.session());
    Verdict verdict =
        switch (frame.kind()) {
          case HANDSHAKE -> handshake(frame, actor);
          case REQUEST -> Sightings.isHousekeeping(frame) ? Verdict.PASS : request(frame, actor);
          case REPLY -> Sightings.isHousekeeping(frame) ? Verdict.PASS : reply(frame, actor);
          case EVENT -> Sightings.isHousekeeping(frame) ? Verdict.PASS : event(frame, actor);
        };
    keepLooking();
    return verdict;
  }

  private Verdict handshake(Frame frame, Actor actor) {
    waits.returned(frame.session());
    actor.unanswered.clear();
    if (actor.number == 0) {
      return effects.isOver(frame.session()) ? Verdict.REFUSE : Verdict.PASS;
    }
    Sighting sighting = sight(actor, PlanPoint.RECONNECT, "", Trait.NO_REQUEST);
    return effects.at(frame, sighting, cuesAt(sighting));
  }

  private Verdict event(Frame frame, Actor actor) {
    Sighting sighting = sight(actor, PlanPoint.EVENT, frame.path(), Trait.NO_REQUEST);
    return effects.at(frame, sighting, cuesAt(sighting));
  }

  private Verdict request(Frame frame, Actor actor) {
    String operation = String.valueOf(frame.operation());
    Trait trait = Sightings.traitOf(frame);
    if (trait == Trait.CLOSES) {
      actor.closing = true;
    } else {
      roster.requested(actor, operation, frame.path());
    }
    if (actor.number == 0) {
      return Verdict.PASS;
    }
    Sighting sighting = sight(actor, operation, frame.path(), trait);
    sighting.sequential = frame.request() instanceof Request.Create create && create.isSequential();
    List<Cue> due = cuesAt(sighting);
    actor.unanswered.put(frame, new Pending(sighting, due));
    return effects.at(frame, sighting, only(Moment.ARRIVAL, due));
  }

  private Verdict reply(Frame frame, Actor actor) {
    Pending pending = actor.unanswered.remove(frame.cause());
    if (pending == null) {
      // One of the test's own rules took the request.
      return Verdict.PASS;
    }
    Sighting sighting = pending.sighting();
    sighting.answered = true;
    sighting.error = frame.error();
    actor.writes += sighting.isWrite() ? 1 : 0;
    lastAnswered = sighting;
    for (Cue cue : only(Moment.REST, pending.cues())) {
      waits.add(Waits.Rank.REST, () -> effects.aside(cue, sighting));
    }
    return effects.at(frame, sighting, only(Moment.REPLY, pending.cues()));
  }

  private Sighting sight(Actor actor, String operation, String path, Trait trait) {
    Sighting sighting = new Sighting(actor.number, operation, path, trait, inRange);
    sighting.tree = tree();
    if (sighting.tree != null && trait != Trait.NO_REQUEST && path.startsWith("/")) {
      sighting.owner =
          sighting
              .tree
              .find(path)
              .flatMap(node -> roster.withSession(node.stat().ephemeralOwner()))
              .map(owner -> owner.number)
              .orElse(0);
    }
    recording.add(sighting);
    return sighting;
  }

  /** Any other engine would keep the gate waiting for it. */
  private @Nullable Tree tree() {
    return store instanceof EmbeddedStore ? store.tree() : null;
  }

  private List<Cue> cuesAt(Sighting sighting) {
    return inRange ? cues.stream().filter(cue -> cue.isAt(sighting)).toList() : List.of();
  }

  private static List<Cue> only(Moment moment, List<Cue> cues) {
    return cues.stream().filter(cue -> cue.moment() == moment).toList();
  }

  private void noteRest(long silence) {
    if (lastAnswered != null && waits.isEmpty() && System.nanoTime() - lastFrame >= silence) {
      lastAnswered.restFollowed = true;
      lastAnswered.treeAtRest = tree();
      lastAnswered = null;
    }
  }

  private synchronized void keepLooking() {
    if (!looking && !detached && (settling > 0 || !waits.isEmpty())) {
      looking = true;
      gate.after(LOOK, this::look);
    }
  }

  private synchronized void look() {
    looking = false;
    if (!detached) {
      waits.look();
      if (waits.isSettled(settleSilence)) {
        // No sooner: a thread that wakes is no sign of quiet.
        notifyAll();
      }
      keepLooking();
    }
  }

  /** See {@link dev.zkstore.explore.ExploreRun#settle(Duration)}. */
  public synchronized void settle(Duration silence) throws InterruptedException {
    long deadline = System.nanoTime() + silence.toNanos() + SECONDS.toNanos(SETTLE_SECONDS);
    settling++;
    settleSilence = silence.toNanos();
    // The test may just have asked a client for something that is not yet on the wire.
    waits.traffic();
    try {
      gate.post(this::keepLooking);
      while (!waits.isSettled(silence.toNanos())) {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
          throw new AssertionError(
              "The clients did not fall quiet within " + SETTLE_SECONDS + " s");
        }
        NANOSECONDS.timedWait(this, left);
      }
      noteRest(0);
    } finally {
      settling--;
    }
  }

  public synchronized Plan fired() {
    return recording.fired();
  }

  public boolean met(StepKind kind, long session) {
    return holdsFor(session, actor -> actor.met.contains(kind));
  }

  public synchronized boolean lostSession() {
    return roster.all().stream().anyMatch(actor -> actor.lostSession);
  }

  public boolean lostSession(long session) {
    return holdsFor(session, actor -> actor.lostSession);
  }

  private synchronized boolean holdsFor(long session, Predicate<Actor> test) {
    return roster.withSession(session).filter(test).isPresent();
  }
}
