package dev.zkstore.junit;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.Fault;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.model.Session;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Finds the sessions that tests left open and the rules that never fired, and who left them. */
final class Leftovers {
  private final ZkStore store;
  private final Description description;

  /** What was there before the tests: a seed's sessions, or anything in the build's store. */
  private final Set<Object> inherited = new HashSet<>();

  /** The first test at whose end each was seen. */
  private final Map<Object, String> authors = new HashMap<>();

  Leftovers(ZkStore store, Description description) {
    this.store = store;
    this.description = description;
    inherited.addAll(quietly(this::openSessions).keySet());
    if (description.builder() == null) {
      inherited.addAll(quietly(this::unfiredRules).keySet());
    }
  }

  /** Begins again after a reset. */
  synchronized void forget() {
    inherited.clear();
    authors.clear();
    inherited.addAll(quietly(this::openSessions).keySet());
  }

  synchronized void attributeTo(String test) {
    quietly(this::openSessions).keySet().forEach(key -> authors.putIfAbsent(key, test));
    quietly(this::unfiredRules).keySet().forEach(key -> authors.putIfAbsent(key, test));
  }

  /** Reports what is left, and returns the error to throw if that is to fail a passing test. */
  synchronized Optional<AssertionError> check(ExtensionContext context, Outcome outcome) {
    List<String> errors = new ArrayList<>();
    if (!outcome.aborted()) {
      boolean passed = outcome.failure().isEmpty();
      errors.addAll(
          judge("openSessions", description.openSessions(), this::openSessions, context, passed));
      errors.addAll(
          judge("unfiredFaults", description.unfiredFaults(), this::unfiredRules, context, passed));
    }
    return errors.isEmpty()
        ? Optional.empty()
        : Optional.of(new AssertionError(String.join("\n", errors)));
  }

  private List<String> judge(
      String option,
      Check check,
      Supplier<Map<Object, String>> find,
      ExtensionContext context,
      boolean passed) {
    List<String> lines = new ArrayList<>();
    try {
      find.get()
          .forEach(
              (key, what) -> {
                if (!inherited.contains(key)) {
                  lines.add(authors.getOrDefault(key, Contexts.name(context)) + " " + what);
                }
              });
    } catch (ZkStoreException e) {
      if (check == Check.FAIL) {
        Notices.warn(
            context, "zkstore." + option, "Cannot check " + option + ": " + e.getMessage());
      }
    }
    if (check == Check.FAIL && passed) {
      return lines;
    }
    if (!lines.isEmpty()) {
      Notices.warn(context, "zkstore." + option, String.join("; ", lines));
    }
    return List.of();
  }

  private Map<Object, String> openSessions() {
    Map<Object, String> open = new LinkedHashMap<>();
    if (description.openSessions() != Check.IGNORE) {
      for (Session session : store.sessions()) {
        open.put(session.id(), "did not close " + session);
      }
    }
    return open;
  }

  private Map<Object, String> unfiredRules() {
    Map<Object, String> unfired = new LinkedHashMap<>();
    if (description.unfiredFaults() != Check.IGNORE) {
      List<FaultRule> rules = store.faults().rules();
      for (int i = 0; i < rules.size(); i++) {
        Fault fault = rules.get(i).fault();
        if (rules.get(i).timesFired() == 0 && !fault.equals(WriteRequest.RECORDER)) {
          unfired.put(List.of(i, fault), "had a fault rule that never fired: " + fault);
        }
      }
    }
    return unfired;
  }

  /** An engine may not show these, and a test may have closed its store. */
  private static Map<Object, String> quietly(Supplier<Map<Object, String>> find) {
    try {
      return find.get();
    } catch (ZkStoreException e) {
      return Map.of();
    }
  }
}
