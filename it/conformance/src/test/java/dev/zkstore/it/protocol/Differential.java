package dev.zkstore.it.protocol;

import dev.zkstore.it.protocol.SideBySide.Outcome;
import dev.zkstore.it.support.RawClient.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Plays scripts on both servers, and shrinks one on which they differ. */
final class Differential {
  /** Bounds the time that a failure takes to report. */
  private static final int MOST_REPLAYS = 300;

  private final SideBySide both;
  private final Function<Reply, Optional<Reply>> planted;
  private int replays;

  Differential(SideBySide both, Function<Reply, Optional<Reply>> planted) {
    this.both = both;
    this.planted = planted;
  }

  /** Returns what both servers showed, or fails with the seed and a short script that differs. */
  List<String> check(long seed, List<Step> script) {
    Outcome outcome;
    try {
      outcome = play(script);
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError("Seed " + seed + " could not be played: " + e.getMessage(), e);
    }
    if (outcome.same()) {
      return outcome.real();
    }
    replays = 0;
    List<Step> small = shrink(unpipelined(shrink(script)));
    Outcome last = play(small);
    throw new AssertionError(
        "Seed %d differs (-Ddifferential.seed=%d), shrunk to %d steps:\n%s"
            .formatted(seed, seed, small.size(), (last.same() ? outcome : last).difference()));
  }

  /** Drops ever smaller runs of steps, from the end, for as long as a difference remains. */
  private List<Step> shrink(List<Step> script) {
    List<Step> best = script;
    for (int run = (script.size() + 1) / 2; run > 0; run = Math.min(run, best.size()) / 2) {
      for (int end = best.size(); end > 0; end -= run) {
        List<Step> shorter = new ArrayList<>(best);
        shorter.subList(Math.max(0, end - run), end).clear();
        if (differs(shorter)) {
          best = shorter;
        }
      }
    }
    return best;
  }

  /** With one request a step, if the difference survives that. */
  private List<Step> unpipelined(List<Step> script) {
    List<Step> single = new ArrayList<>();
    for (Step step : script) {
      if (step instanceof Step.Send send) {
        send.calls().forEach(call -> single.add(new Step.Send(send.client(), List.of(call))));
      } else {
        single.add(step);
      }
    }
    return differs(single) ? single : script;
  }

  private boolean differs(List<Step> script) {
    return replays++ < MOST_REPLAYS && !play(script).same();
  }

  private Outcome play(List<Step> script) {
    return both.run(on -> Player.play(script, on), store -> store.plant(planted));
  }
}
