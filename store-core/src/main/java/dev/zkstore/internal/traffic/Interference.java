package dev.zkstore.internal.traffic;

import dev.zkstore.fault.Action;
import dev.zkstore.fault.Fault;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.fault.Faults;
import dev.zkstore.fault.Firing;
import dev.zkstore.internal.fault.Rule;
import dev.zkstore.internal.fault.Rules;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.wire.ForcedError;
import dev.zkstore.internal.wire.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fault rules as a policy, on every engine. What it has from {@link Faults} is for any thread. */
final class Interference implements Policy, Faults {
  final Rules rules;
  private final Gate gate;
  private final List<Runnable> unrecorded = new ArrayList<>();

  Interference(Gate gate) {
    this.gate = gate;
    this.rules = new Rules(gate.directory, this::release);
  }

  private void release(Rule rule) {
    if (!gate.hasEnded()) {
      gate.execute(() -> gate.mishaps.end(rule));
    }
  }

  @Override
  public FaultRule inject(Fault fault) {
    gate.backend.check(fault);
    return gate.call(() -> add(fault));
  }

  @Override
  public List<FaultRule> rules() {
    return rules.rules();
  }

  @Override
  public long ownerOf(String path) {
    return Rules.ownerOf(gate.backend.tree(), path);
  }

  private Rule add(Fault fault) {
    long session = fault.session().orElse(Mishaps.EVERYONE);
    if (fault.session().isPresent() && !gate.backend.sessions().contains(session)) {
      throw Problems.of(
          "The fault %s names a session that is not open. The open ones are %s",
          Texts.quote(fault.toString()),
          gate.backend.sessions().stream().limit(20).map(Texts::hex).toList());
    }
    Rule rule = rules.add(fault);
    if (Rule.isImmediate(fault)) {
      fire(rule, firing(rule, session, ""), null);
    }
    return rule;
  }

  /** Adds a builder's rule, unless it would be over before any client could meet it. */
  void addAtStart(Fault fault) {
    boolean lasts =
        fault.actions().contains(Action.Event.PARTITION)
            || fault.actions().contains(Action.Event.READ_ONLY);
    boolean endsSessions =
        fault.actions().contains(Action.Event.EXPIRE_SESSION) && !gate.backend.sessions().isEmpty();
    if (Rule.isImmediate(fault) && fault.session().isEmpty() && !lasts && !endsSessions) {
      throw Problems.of(
          "The fault %s would happen as the store starts, before any client is there. Select a request with op, path, after or probability, or inject it later through faults()",
          Texts.quote(fault.toString()));
    }
    add(fault);
  }

  @Override
  public Verdict decide(Frame frame) {
    Rule.Match match =
        frame.request instanceof Request.Malformed
            ? null
            : rules.select(frame.session(), frame.subject());
    if (match == null) {
      return Verdict.PASS;
    }
    Rule rule = match.rule();
    Action action = rule.fault().actions().get(0);
    Firing firing = firing(rule, frame.session(), frame.subject().toString());
    if (action instanceof Action.Event) {
      // If the connection outlives the event, as in a partition, the request runs after it.
      fire(rule, firing, frame);
      return Verdict.PASS;
    }
    frame.owner = rule;
    frame.afterwards(() -> fire(rule, firing, frame));
    if (action instanceof Action.Fail fail) {
      frame.forced = new ForcedError(match.index(), fail.error());
      return Verdict.PASS;
    } else if (action instanceof Action.Delay delay) {
      frame.afterwards(() -> gate.after(delay.by().toNanos(), frame::release));
    }
    return action instanceof Action.LoseRequest
        ? Verdict.CUT
        : action instanceof Action.LoseReply ? Verdict.LOSE_REPLY : Verdict.HOLD_REPLY;
  }

  private Firing firing(Rule rule, long session, String request) {
    return new Firing(gate.backend.zxid(), gate.backend.time(), session, rule.fault(), request);
  }

  /** Lets a rule's events happen, once its request has met its fate. */
  private void fire(Rule rule, Firing firing, @Nullable Frame frame) {
    gate.note(rule.fault().toString(), firing.session(), frame);
    for (Action action : rule.fault().actions()) {
      if (action instanceof Action.Event event) {
        gate.mishaps.cause(event, firing.session(), rule);
      }
    }
    unrecorded.add(() -> rules.record(rule, firing));
  }

  /** Called after each commit and before its output leaves, so a client never outruns a count. */
  void committed() {
    for (Runnable record : unrecorded) {
      record.run();
    }
    unrecorded.clear();
  }
}
