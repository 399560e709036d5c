package dev.zkstore.internal.fault;

import dev.zkstore.fault.Fault;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.fault.Firing;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.trace.TraceStep.Subject;
import dev.zkstore.model.Node;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One store's fault rules and their firings. It decides which request meets which rule; the gate
 * carries the actions out and then calls {@link #record}. Safe on any thread.
 */
public final class Rules {
  private final @Nullable Path directory;
  private final Consumer<Rule> releaser;
  private final List<Rule> all = new ArrayList<>();
  private final List<Rule> live = new ArrayList<>();
  private final List<Firing> firings = new ArrayList<>();

  /** Spares each request the lock while no rule can fire. */
  private volatile boolean anyLive;

  /**
   * Makes an empty set.
   *
   * @param directory where firings are written down, or null if the store keeps no files
   * @param releaser ends what a rule has caused; called with no lock held, on the test's thread
   */
  public Rules(@Nullable Path directory, Consumer<Rule> releaser) {
    this.directory = directory;
    this.releaser = releaser;
  }

  /** Those that never fired. One that was removed is not among them: its owner was done with it. */
  public static List<FaultRule> unfired(List<FaultRule> rules) {
    return rules.stream().filter(rule -> rule.timesFired() == 0 && !rule.isRemoved()).toList();
  }

  /** What {@link dev.zkstore.fault.Faults#ownerOf} answers. */
  public static long ownerOf(Tree tree, String path) {
    if ((path.contains("*") || path.contains("?"))
        && !(path.startsWith("/") && tree.exists(path))) {
      return ownerOfAll(tree, Glob.ofPaths(path, ZkStoreException::new));
    }
    Node node = tree.get(path);
    if (node.mode() != NodeMode.EPHEMERAL) {
      throw Problems.of("%s is a %s node, which no session owns", Texts.quote(path), node.mode());
    }
    return node.stat().ephemeralOwner();
  }

  private static long ownerOfAll(Tree tree, Glob glob) {
    List<Node> owned =
        (tree.exists(glob.base()) ? tree.walk(glob.base()) : Stream.<Node>empty())
            .filter(node -> node.mode() == NodeMode.EPHEMERAL && glob.matches(node.path()))
            .toList();
    List<Long> owners =
        owned.stream().map(node -> node.stat().ephemeralOwner()).distinct().toList();
    if (owners.isEmpty()) {
      throw Problems.of("No ephemeral node fits %s", Texts.quote(glob.toString()));
    } else if (owners.size() > 1) {
      throw Problems.of(
          "The nodes that fit %s belong to %d sessions: %s. Narrow the glob, as by a sequence number",
          Texts.quote(glob.toString()),
          owners.size(),
          Texts.some(owned.stream().map(Node::path).toList()));
    }
    return owners.get(0);
  }

  /** Checks a fault and adds it. The gate itself fires one that {@link Rule#isImmediate}. */
  public synchronized Rule add(Fault fault) {
    try {
      FaultChecks.check(fault);
    } catch (IllegalArgumentException e) {
      throw new ZkStoreException(
          "Bad fault " + Texts.quote(fault.toString()) + ": " + e.getMessage(), e);
    }
    Rule rule = new Rule(fault, releaser);
    all.add(rule);
    if (!Rule.isImmediate(fault)) {
      live.add(rule);
      anyLive = true;
    }
    return rule;
  }

  /** Whether any rule could still select a request. */
  public boolean anyLive() {
    return anyLive;
  }

  /** The oldest rule that fires on this request, if any. Every rule that matches counts it. */
  public synchronized Rule.@Nullable Match select(long session, Subject request) {
    Rule.Match first = null;
    for (Rule rule : live) {
      Rule.Match match = rule.offer(session, request, first == null);
      first = first == null ? match : first;
    }
    live.removeIf(Rule::isSpent);
    anyLive = !live.isEmpty();
    return first;
  }

  /**
   * Notes that a rule fired, and wakes those who wait for it. Call it once the effect is visible.
   */
  public synchronized void record(Rule rule, Firing firing) {
    if (directory != null) {
      FaultJournal.append(directory, firing);
    }
    firings.add(firing);
    rule.countFiring();
  }

  public synchronized List<FaultRule> rules() {
    return List.copyOf(all);
  }

  public synchronized List<Firing> firings() {
    return List.copyOf(firings);
  }

  /** Forgets all rules and firings, for a reset. The gate ends their effects itself. */
  public synchronized void clear() {
    all.clear();
    live.clear();
    firings.clear();
  }
}
