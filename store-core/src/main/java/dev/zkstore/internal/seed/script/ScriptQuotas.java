package dev.zkstore.internal.seed.script;

import dev.zkstore.internal.seed.nodes.Overlay;
import dev.zkstore.internal.state.QuotaText;
import dev.zkstore.internal.state.Quotas;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.ZkStoreException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The writes under {@code /zookeeper/quota} that zkCli makes for its two quota commands. */
final class ScriptQuotas {
  private static final Map<Character, String> LIMITS =
      Map.of(
          'n', QuotaText.COUNT,
          'b', QuotaText.BYTES,
          'N', QuotaText.HARD_COUNT,
          'B', QuotaText.HARD_BYTES);

  private ScriptQuotas() {}

  static void set(Overlay tree, String path, ScriptLine line) {
    List<Character> flags = flags(line);
    if (flags.size() != 1) {
      throw line.misuse("Give one limit");
    }
    char flag = flags.get(0);
    long limit = line.number(flag, 0);
    if (limit < (Character.toLowerCase(flag) == 'n' ? 1 : 0)) {
      throw line.misuse("A count must be at least 1, and bytes at least 0");
    } else if (path.equals(ZPaths.ROOT) || ZPaths.isWithin(path, ZPaths.QUOTA)) {
      throw Problems.of("%s cannot have a quota", Texts.quote(path));
    }
    tree.existing(path);
    refuseNesting(tree, path);
    Znode old = tree.node(Quotas.limitsPath(path));
    if (old != null) {
      tree.setData(Quotas.limitsPath(path), Data.of(limits(old).set(key(flag), limit).toBytes()));
      return;
    }
    for (String missing : tree.missing(ZPaths.QUOTA + path)) {
      create(tree, missing, null);
    }
    QuotaText limits = new QuotaText();
    LIMITS.forEach((each, key) -> limits.set(key, each == flag ? limit : -1));
    create(tree, Quotas.limitsPath(path), limits.toBytes());
    create(tree, Quotas.usagePath(path), new QuotaText().toBytes());
  }

  static void delete(Overlay tree, String path, ScriptLine line) {
    Znode old = path.equals(ZPaths.ROOT) ? null : tree.node(Quotas.limitsPath(path));
    List<Character> flags = flags(line);
    if (old == null) {
      throw Problems.of("%s has no quota", Texts.quote(path));
    } else if (flags.size() > 1) {
      throw line.misuse("Give one flag at most");
    } else if (flags.size() == 1) {
      byte[] rest = limits(old).set(key(flags.get(0)), -1).toBytes();
      tree.setData(Quotas.limitsPath(path), Data.of(rest));
      return;
    }
    String gone = ZPaths.QUOTA + path;
    do {
      tree.delete(gone);
      gone = ZPaths.parent(gone);
    } while (!gone.equals(ZPaths.QUOTA) && tree.existing(gone).children().size() == 0);
  }

  private static String key(char flag) {
    return Objects.requireNonNull(LIMITS.get(flag));
  }

  private static List<Character> flags(ScriptLine line) {
    return LIMITS.keySet().stream().filter(line::has).toList();
  }

  private static QuotaText limits(Znode node) {
    try {
      return QuotaText.parse(node.data);
    } catch (NumberFormatException e) {
      throw new ZkStoreException("The quota's limits are unreadable: " + Data.of(node.data), e);
    }
  }

  private static void refuseNesting(Overlay tree, String path) {
    String other = Quotas.governing(tree.existing(ZPaths.QUOTA), ZPaths.parent(path));
    Znode top = tree.node(ZPaths.QUOTA + path);
    if (other == null && top != null) {
      for (Walk walk = new Walk(path, top, true); other == null && walk.next(); ) {
        if (walk.depth() > 0 && walk.node().children().get(Quotas.LIMITS) != null) {
          other = walk.path();
        }
      }
    }
    if (other != null) {
      throw Problems.of(
          "%s has a quota already, and zkCli does not nest quotas", Texts.quote(other));
    }
  }

  private static void create(Overlay tree, String path, byte @Nullable [] data) {
    tree.create(path, Data.of(data), Acl.OPEN, NodeMode.PERSISTENT, 0);
  }
}
