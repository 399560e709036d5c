package dev.zkstore.internal.engine;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.Fault;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.internal.fault.Rules;
import dev.zkstore.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;

/** The fault rules that a store was started with. It forgets them at a reset; this does not. */
public final class StartingRules {
  private final ZkStore store;

  /** For each rule, the handle that fired or was removed, or else the latest. */
  private final List<FaultRule> rules = new ArrayList<>();

  /** Call it before any client can add a rule. */
  public StartingRules(ZkStore store, List<Fault> given) {
    this.store = store;
    // An engine that has no faults refuses to list them.
    if (!given.isEmpty()) {
      rules.addAll(store.faults().rules());
    }
  }

  /** Resets the store, and puts the rules back in force, as the next test expects. */
  public synchronized void resetForTest() {
    store.reset();
    List<FaultRule> unfired = Rules.unfired(rules);
    rules.replaceAll(
        old -> {
          FaultRule fresh = store.faults().inject(old.fault());
          return unfired.contains(old) ? fresh : old;
        });
  }

  /** A warning for each rule that never fired. Call it once the store has ended. */
  public synchronized List<String> warnings() {
    return Rules.unfired(rules).stream()
        .map(rule -> Texts.printable("This fault rule never fired: " + rule.fault()))
        .toList();
  }
}
