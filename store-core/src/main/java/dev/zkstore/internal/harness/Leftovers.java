package dev.zkstore.internal.harness;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.internal.fault.Rules;
import dev.zkstore.internal.harness.StoreOptions.Severity;
import dev.zkstore.model.Session;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Finds the sessions that tests left open and the rules that never fired, and who left them. */
final class Leftovers {
  private final ZkStore store;
  private final Kind sessions;
  private final Kind rules;
  private final boolean ofBuild;

  /** What was there before the tests: a seed's sessions, or anything in the build's store. */
  private final Set<Object> inherited = new HashSet<>();

  /** The first test at whose end each was seen. */
  private final Map<Object, String> authors = new HashMap<>();

  /** One kind of leftover, whose finder words each under a key that lasts. */
  private record Kind(String option, Severity severity, Supplier<Map<Object, String>> finder) {
    Map<Object, String> find() {
      return severity == Severity.IGNORE ? new HashMap<>() : finder.get();
    }

    /** An engine may not show these, and a test may have closed its store. */
    Set<Object> keys() {
      try {
        return find().keySet();
      } catch (ZkStoreException e) {
        return Set.of();
      }
    }
  }

  Leftovers(ZkStore store, StoreOptions options) {
    this.store = store;
    sessions = new Kind("openSessions", options.openSessions(), this::openSessions);
    rules = new Kind("unfiredFaults", options.unfiredFaults(), this::unfiredRules);
    ofBuild = options.ofBuild();
    forget();
  }

  /** Begins again after a reset. */
  synchronized void forget() {
    inherited.clear();
    authors.clear();
    inherited.addAll(sessions.keys());
    if (ofBuild) {
      inherited.addAll(rules.keys());
    }
  }

  synchronized void attributeTo(String test) {
    sessions.keys().forEach(key -> authors.putIfAbsent(key, test));
    rules.keys().forEach(key -> authors.putIfAbsent(key, test));
  }

  /** Reports what is left, and returns the part of it that is to fail a passing test. */
  synchronized List<String> check(TestScope scope, Outcome outcome) {
    List<String> failures = new ArrayList<>();
    for (Kind kind : scope.isFaulted() ? List.of(sessions) : List.of(sessions, rules)) {
      String warning = "";
      try {
        List<String> lines = lines(kind, scope.name().toString());
        if (kind.severity == Severity.FAIL && outcome.failure() == null) {
          failures.addAll(lines);
        } else {
          warning = String.join("; ", lines);
        }
      } catch (ZkStoreException e) {
        if (kind.severity == Severity.FAIL) {
          warning = "Cannot check " + kind.option + ": " + e.getMessage();
        }
      }
      if (!warning.isEmpty() && !scope.isTrial()) {
        scope.warn("zkstore." + kind.option, warning);
      }
    }
    return failures;
  }

  private List<String> lines(Kind kind, String test) {
    Map<Object, String> left = kind.find();
    left.keySet().removeAll(inherited);
    if (!left.isEmpty() && kind.equals(sessions)) {
      removeCutOff(left.keySet());
    }
    left.replaceAll((key, what) -> authors.getOrDefault(key, test) + " " + what);
    return List.copyOf(left.values());
  }

  /**
   * A client's {@code close()} does not wait for a connection. So a session is no leak if a fault
   * or a stop was the last thing that it met: its client had no way to end it.
   */
  private void removeCutOff(Set<Object> open) {
    List<Step> steps;
    try {
      steps = store.trace().steps();
    } catch (UnsupportedFeatureException noFaultsThereEither) {
      return;
    }
    Set<Object> served = new HashSet<>();
    for (int i = steps.size() - 1; i >= 0 && served.size() < open.size(); i--) {
      Step step = steps.get(i);
      Step.Kind kind = step.kind();
      if (kind == Step.Kind.FAULT || (kind == Step.Kind.CLOSE && !step.detail().equals("client"))) {
        open.removeIf(
            id -> !served.contains(id) && (step.session() == 0 || id.equals(step.session())));
      } else if (open.contains(step.session())
          && (kind == Step.Kind.CONNECT
              || kind == Step.Kind.RECONNECT
              || kind == Step.Kind.REPLY)) {
        served.add(step.session());
      }
    }
  }

  private Map<Object, String> openSessions() {
    Map<Object, String> open = new LinkedHashMap<>();
    for (Session session : store.sessions()) {
      open.put(session.id(), "did not close " + session);
    }
    return open;
  }

  private Map<Object, String> unfiredRules() {
    Map<Object, String> unfired = new LinkedHashMap<>();
    List<FaultRule> all = store.faults().rules();
    for (FaultRule rule : Rules.unfired(all)) {
      unfired.put(
          List.of(all.indexOf(rule), rule.fault()),
          "had a fault rule that never fired: " + rule.fault());
    }
    return unfired;
  }
}
