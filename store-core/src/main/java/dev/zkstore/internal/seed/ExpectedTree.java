package dev.zkstore.internal.seed;

import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.seed.nodes.BuiltIns;
import dev.zkstore.internal.seed.nodes.NodeSpec;
import dev.zkstore.internal.seed.nodes.SeedFiles;
import dev.zkstore.internal.seed.nodes.SeedMistake;
import dev.zkstore.internal.seed.yaml.YamlSeed;
import dev.zkstore.internal.seed.yaml.YamlText;
import dev.zkstore.internal.state.Owners;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A YAML file as an expectation for a subtree. A listed node must have the same data, ACL, mode and
 * TTL, and the same sequence counter if the file gives one. A parent that the file only implies may
 * be anything. An ignored path hides all that is below it too. Stats and session ids never count.
 */
public final class ExpectedTree {
  private static final Comparator<NodeSpec> TREE_ORDER =
      Comparator.comparing(node -> node.path().replace('/', '\0'));

  private final String top;
  private final List<Glob> ignored;
  private final Map<String, NodeSpec> expected = new HashMap<>();
  private final Set<String> parents = new HashSet<>();

  private ExpectedTree(List<NodeSpec> nodes, String top, List<String> ignoredGlobs) {
    this.top = ZPaths.valid(top);
    this.ignored = ignoredGlobs.stream().map(Glob::new).toList();
    // No node has this name, so only a glob that fits every name fits it.
    if (isInIgnored(top.equals(ZPaths.ROOT) ? "/\0\0\0" : top)) {
      throw Problems.of(
          "Ignoring %s leaves nothing to compare in %s. Ignore less",
          Texts.some(ignoredGlobs), top);
    }
    for (NodeSpec node : nodes) {
      String path = node.path();
      if (covers(path)) {
        expected.put(path, complete(node));
        String parent = ZPaths.parent(path);
        while (parents.add(parent)) {
          parent = ZPaths.parent(parent);
        }
      }
    }
  }

  public static ExpectedTree read(Path yaml, String topPath, List<String> ignoredGlobs) {
    return new ExpectedTree(nodes(yaml), topPath, ignoredGlobs);
  }

  private static List<NodeSpec> nodes(Path yaml) {
    Path file = yaml.toAbsolutePath();
    try {
      return new YamlSeed(file, other -> {}).parse(SeedFiles.text(file));
    } catch (IOException e) {
      throw Problems.of("Cannot read %s: %s", yaml, e);
    } catch (ZkStoreException e) {
      throw SeedMistake.in(yaml.toString(), e);
    }
  }

  /** Whether the file is missing or blank, so that writing it loses nothing. */
  public static boolean isUnwritten(Path yaml) {
    return !Files.exists(yaml) || SeedFiles.namedText(yaml).isBlank();
  }

  /**
   * Writes a file that the tree equals, with any folders that it lacks. Entries that this
   * comparison leaves out stay, as another may need them, and so do checks of sequence counters.
   */
  public static void rewrite(Path yaml, Tree tree, String topPath, List<String> ignoredGlobs) {
    List<NodeSpec> old = isUnwritten(yaml) ? List.of() : nodes(yaml);
    ExpectedTree before = new ExpectedTree(old, tree.get(topPath).path(), ignoredGlobs);
    // The children that implied a parent may be gone.
    before.parents.clear();
    Map<String, NodeSpec> nodes = before.actual(tree);
    old.stream()
        .filter(node -> !before.covers(node.path()))
        .forEach(node -> nodes.put(node.path(), node));
    OutputFile.at(yaml).writeText(out -> out.append(text(nodes)));
  }

  /** One printable line for each difference, in the tree's order. Empty if the tree is equal. */
  public List<String> differences(Tree tree) {
    if (expected.isEmpty() && !tree.exists(top)) {
      // A mistyped path would compare nothing with nothing.
      return List.of(Texts.printable(top) + " is in neither the tree nor the file");
    }
    Map<String, NodeSpec> actual = actual(tree);
    List<String> lines = new ArrayList<>();
    Stream.concat(expected.values().stream(), actual.values().stream())
        .sorted(TREE_ORDER)
        .map(NodeSpec::path)
        .distinct()
        .forEach(path -> compare(path, expected.get(path), actual.get(path), lines));
    return lines;
  }

  /** The file in the form of {@link #actualText}, so that a diff of the two shows what differs. */
  public String expectedText() {
    return text(expected);
  }

  public String actualText(Tree tree) {
    return text(actual(tree));
  }

  private static String text(Map<String, NodeSpec> nodes) {
    return nodes.isEmpty()
        ? "{}\n"
        : nodes.values().stream()
            .sorted(TREE_ORDER)
            .map(YamlText::entry)
            .collect(Collectors.joining());
  }

  private Map<String, NodeSpec> actual(Tree tree) {
    Map<String, NodeSpec> nodes = new LinkedHashMap<>();
    Znode topNode = State.of(tree).node(top);
    if (topNode == null) {
      return nodes;
    }
    for (Walk walk = new Walk(top, topNode, true); walk.next(); ) {
      String path = walk.path();
      Znode node = walk.node();
      NodeSpec wanted = expected.get(path);
      if (isIgnored(path)) {
        walk.skipChildren();
      } else if (wanted != null || !(parents.contains(path) || BuiltIns.isAsNew(path, node))) {
        Integer sequence = wanted == null || wanted.sequence() == null ? null : node.cversion;
        nodes.put(
            path,
            complete(new NodeSpec(path, Data.of(node.data), node.acl, node.owner, sequence, 0)));
      }
    }
    return nodes;
  }

  /** Fills in the defaults, and takes out the session's id. */
  private static NodeSpec complete(NodeSpec node) {
    long owner = Objects.requireNonNullElse(node.owner(), 0L);
    return new NodeSpec(
        node.path(),
        Objects.requireNonNullElse(node.data(), Data.EMPTY),
        Objects.requireNonNullElse(node.acl(), Acl.OPEN),
        Owners.mode(owner) == NodeMode.EPHEMERAL ? NodeSpec.OWN_SESSION : owner,
        node.sequence(),
        0);
  }

  private static void compare(
      String path, @Nullable NodeSpec wanted, @Nullable NodeSpec found, List<String> lines) {
    String name = Texts.printable(path);
    if (wanted == null || found == null) {
      lines.add(name + (found == null ? " is missing" : " is not expected"));
      return;
    }
    compare(name + " has data ", wanted.data(), found.data(), lines);
    compare(name + " has the ACL ", wanted.acl(), found.acl(), lines);
    compare(name + " has the mode ", mode(wanted), mode(found), lines);
    compare(name + " has the next sequence number ", wanted.sequence(), found.sequence(), lines);
  }

  private static void compare(
      String subject, @Nullable Object wanted, @Nullable Object found, List<String> lines) {
    if (!Objects.equals(wanted, found)) {
      lines.add(subject + Texts.printable(found + ", expected " + wanted));
    }
  }

  private static String mode(NodeSpec node) {
    long owner = Objects.requireNonNull(node.owner());
    long ttl = Owners.ttlMillis(owner);
    return Owners.mode(owner) + (ttl == 0 ? "" : " " + Durations.format(Duration.ofMillis(ttl)));
  }

  private boolean covers(String path) {
    return ZPaths.isWithin(path, top) && !isInIgnored(path);
  }

  private boolean isInIgnored(String path) {
    return !ignored.isEmpty()
        && Stream.iterate(path, above -> !above.equals(ZPaths.ROOT), ZPaths::parent)
            .anyMatch(this::isIgnored);
  }

  /** Patterns such as {@code /*} match the root as text, but are not meant to hide everything. */
  private boolean isIgnored(String path) {
    return !path.equals(ZPaths.ROOT) && ignored.stream().anyMatch(glob -> glob.matches(path));
  }
}
