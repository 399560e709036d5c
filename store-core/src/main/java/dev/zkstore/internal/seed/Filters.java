package dev.zkstore.internal.seed;

import dev.zkstore.internal.seed.nodes.NodeSpec;
import dev.zkstore.internal.seed.spec.SeedSpec;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.Quotas;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which subtrees of a source are taken, which lose their secrets, and whether ACLs are opened. A
 * node's secrets are its data and the password hashes in its ACL.
 */
public record Filters(List<String> keep, List<String> drop, List<String> blank, boolean openAcls) {
  public Filters {
    for (String path : blank) {
      if (ZPaths.isWithin(path, ZPaths.QUOTA)) {
        throw Problems.of(
            "%s cannot be blanked: no server reads an empty quota. Drop it", Texts.quote(path));
      }
    }
  }

  static Filters of(SeedSpec spec) {
    return new Filters(
        spec.values("keep"), spec.values("drop"), spec.values("blank"), spec.value("acls") != null);
  }

  /** Every path that a filter names. Each must exist, or a typing mistake would leak a secret. */
  public List<String> paths() {
    return Stream.of(keep, drop, blank).flatMap(List::stream).toList();
  }

  public static ZkStoreException absent(String path) {
    return Problems.of(
        "A filter names %s, but there is no such node. Correct the path, or take the filter out",
        Texts.quote(path));
  }

  /** Whether the node is taken: it is in or above a kept subtree, and not in a dropped one. */
  public boolean takes(String path) {
    return wants(path) || (!isInAny(path, drop) && isAboveAny(path, keep));
  }

  /** Whether the node is there for its own sake, not only to hold others or as a built-in one. */
  boolean wants(String path) {
    return !isInAny(path, drop) && (keep.isEmpty() || isInAny(path, keep));
  }

  private boolean hides(String path) {
    return !wants(path) || isInAny(path, blank);
  }

  /** Quotas' figures stay, since a server cannot read empty ones. */
  private boolean empties(String path) {
    return hides(path)
        && !(ZPaths.isWithin(path, ZPaths.QUOTA)
            && (path.endsWith('/' + Quotas.LIMITS) || path.endsWith('/' + Quotas.USAGE)));
  }

  /**
   * The ACL as ZooKeeper shows it to one who is no admin. No password matches the digest entries,
   * so the node allows nothing that it did not allow before.
   */
  public static List<Acl> withoutHashes(List<Acl> acl) {
    Set<Acl> shown = new LinkedHashSet<>();
    for (Acl entry : acl) {
      String id = entry.id();
      shown.add(
          entry.scheme().equals("digest")
              ? new Acl(entry.permissions(), "digest", id.substring(0, id.indexOf(':') + 1) + 'x')
              : entry);
    }
    List<Acl> masked = List.copyOf(shown);
    return masked.equals(acl) ? acl : masked;
  }

  /** What to tell a user about the nodes that have lost a hash. */
  public static String lockedOut(List<String> paths) {
    return "No password matches at "
        + Texts.some(paths.stream().sorted().toList())
        + ": a node that is blanked, or only holds others, keeps no hash. If a test needs access,"
        + " open the ACLs, or give the node an ACL in a later seed";
  }

  private List<Acl> acl(String path, List<Acl> acl, List<String> locked) {
    if (openAcls && !path.equals(ZPaths.CONFIG)) {
      return Acl.OPEN;
    }
    List<Acl> left = hides(path) ? withoutHashes(acl) : acl;
    if (!left.equals(acl)) {
      locked.add(path);
    }
    return left;
  }

  /** Visits only the parts of the tree that change. Adds the nodes that lose a hash to a list. */
  public State apply(State state, List<String> locked) {
    List<String> named = paths();
    if (named.isEmpty() && !openAcls) {
      return state;
    }
    Edit edit = state.edit();
    for (Walk walk = state.walkAll(); walk.next(); ) {
      String path = walk.path();
      Znode node = walk.node();
      if (!takes(path) && !ZPaths.isBuiltIn(path)) {
        edit.delete(path, 0);
        walk.skipChildren();
        continue;
      }
      boolean emptied = node.dataLength() > 0 && empties(path);
      List<Acl> acl = acl(path, node.acl, locked);
      if (emptied || !acl.equals(node.acl)) {
        edit.put(path, emptied ? new byte[0] : node.data, acl, node.storedStat());
      }
      if (!openAcls && !hides(path) && !isAboveAny(path, named)) {
        walk.skipChildren();
      }
    }
    edit.recountQuotas();
    return edit.state();
  }

  void requireAllIn(State state) {
    for (String path : paths()) {
      if (state.node(path) == null) {
        throw absent(path);
      }
    }
  }

  List<NodeSpec> apply(List<NodeSpec> nodes, List<String> locked) {
    for (String path : paths()) {
      if (nodes.stream().noneMatch(node -> ZPaths.isWithin(node.path(), path))) {
        throw absent(path);
      }
    }
    List<NodeSpec> taken = new ArrayList<>();
    for (NodeSpec node : nodes) {
      String path = node.path();
      if (takes(path)) {
        Data data = node.data();
        List<Acl> acl = node.acl();
        Data left = data != null && data.size() > 0 && empties(path) ? Data.EMPTY : data;
        taken.add(
            node.with(wants(path) ? left : null, acl == null ? null : acl(path, acl, locked)));
      }
    }
    return taken;
  }

  private static boolean isInAny(String path, List<String> tops) {
    for (String top : tops) {
      if (ZPaths.isWithin(path, top)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAboveAny(String path, List<String> lower) {
    for (String each : lower) {
      if (each.length() > path.length() && ZPaths.isWithin(each, path)) {
        return true;
      }
    }
    return false;
  }
}
