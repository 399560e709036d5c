package dev.zkstore.internal.seed.nodes;

import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.Owners;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.StoredStat;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lays one seed over the tree so far. What text adds has the time 0, so that the same seeds always
 * give the same stats.
 */
public final class Overlay {
  private static final int SESSION_TIMEOUT_MILLIS = 30_000;
  private static final int SUFFIX_DIGITS = 10;

  /** Each made parent costs as much as its path is long, so one short line could take minutes. */
  private static final int MAX_MADE_PARENTS = 1000;

  /** Far below the ids that servers give, which start with a clock reading. */
  private static final long FIRST_OWN_SESSION = 0x5eed0001L;

  private final Edit edit;
  private final Set<Long> sessions = new LinkedHashSet<>();
  private final long ownSession;
  private long zxid;

  public Overlay(State base) {
    edit = base.edit();
    zxid = base.zxid();
    long id = FIRST_OWN_SESSION;
    while (base.index().hasSession(id)) {
      id++;
    }
    ownSession = id;
  }

  /** The session of a script, or of ephemeral nodes that name none. */
  public long ownSession() {
    return ownSession;
  }

  /** The sessions that this seed's text has added. */
  public Set<Long> sessions() {
    return sessions;
  }

  public State state() {
    return edit.state().withZxid(zxid);
  }

  /** A tree has one {@code /zookeeper}, so a seed that is placed lower down leaves out its own. */
  private static boolean isLeftOut(String under, String path) {
    return !under.equals(ZPaths.ROOT) && ZPaths.isWithin(path, ZPaths.ZOOKEEPER);
  }

  /** The counter that a parent needs so that no new child sorts before this one, or else 0. */
  public static int sequenceAfter(String name) {
    int start = name.length() - SUFFIX_DIGITS;
    boolean sequential = start >= 0 && name.charAt(start) == '0';
    for (int i = start; sequential && i < name.length(); i++) {
      sequential = name.charAt(i) >= '0' && name.charAt(i) <= '9';
    }
    return sequential ? Integer.parseInt(name.substring(start)) + 1 : 0;
  }

  /** Lays the nodes of a text seed. They take no zxid of their own. */
  public void lay(List<NodeSpec> nodes, String under, boolean hasOwnBuiltIns) {
    Map<String, Integer> leastSequences = new HashMap<>();
    Map<String, Integer> sequences = new HashMap<>();
    Map<String, Long> pzxids = new HashMap<>();
    for (NodeSpec node : nodes) {
      if (hasOwnBuiltIns && isLeftOut(under, node.path())) {
        continue;
      }
      zxid = Math.max(zxid, 1);
      String path = ZPaths.under(under, node.path());
      try {
        make(path, leastSequences);
        change(path, node);
      } catch (ZkStoreException e) {
        throw SeedMistake.at(node.line(), e);
      }
      if (node.sequence() != null) {
        sequences.put(path, node.sequence());
      }
      StoredStat stat = node.stat();
      if (stat != null) {
        zxid = Math.max(zxid, Math.max(stat.czxid(), Math.max(stat.mzxid(), stat.pzxid())));
        leastSequences.merge(path, stat.cversion(), Math::max);
        pzxids.put(path, stat.pzxid());
      }
    }
    for (Map.Entry<String, Integer> least : leastSequences.entrySet()) {
      sequences.putIfAbsent(
          least.getKey(), Math.max(least.getValue(), existing(least.getKey()).cversion));
    }
    for (Map.Entry<String, Integer> sequence : sequences.entrySet()) {
      Znode node = existing(sequence.getKey());
      long pzxid = pzxids.getOrDefault(sequence.getKey(), node.pzxid);
      StoredStat stat = node.storedStat().withChildren(sequence.getValue(), pzxid);
      edit.put(sequence.getKey(), node.data, node.acl, stat);
    }
  }

  /** Makes the node and its parents where they are missing, with empty data. */
  public void make(String path) {
    make(path, new HashMap<>());
  }

  private void make(String path, Map<String, Integer> leastSequences) {
    for (String missing : missing(path)) {
      zxid = Math.max(zxid, 1);
      String parentPath = ZPaths.parent(missing);
      Znode parent = fertile(parentPath);
      StoredStat stat = parent.storedStat().withChildren(parent.cversion + 1, zxid);
      edit.put(parentPath, parent.data, parent.acl, stat);
      edit.put(missing, new byte[0], Acl.OPEN, StoredStat.created(zxid, 0, 0));
      int least = sequenceAfter(missing);
      if (least > leastSequences.getOrDefault(parentPath, 0)) {
        leastSequences.put(parentPath, least);
      }
    }
  }

  /** The path and those of its ancestors that do not exist, highest first. */
  public Deque<String> missing(String path) {
    Deque<String> missing = new ArrayDeque<>();
    for (String above = path; edit.node(above) == null; above = ZPaths.parent(above)) {
      if (missing.size() > MAX_MADE_PARENTS) {
        throw Problems.of(
            "A path lacks more than %s parents. List some of them first", MAX_MADE_PARENTS);
      }
      missing.addFirst(above);
    }
    return missing;
  }

  private void change(String path, NodeSpec spec) {
    Znode old = existing(path);
    Data data = spec.data();
    StoredStat stat = old.storedStat();
    if (spec.stat() != null) {
      stat = spec.stat().withChildren(old.cversion, old.pzxid);
    } else if (data != null) {
      stat = stat.withData(zxid, old.mtime, old.version);
    }
    if (spec.owner() != null) {
      stat = stat.withOwner(spec.owner() == NodeSpec.OWN_SESSION ? ownSession : spec.owner());
    }
    if (stat.owner() != old.owner) {
      checkOwner(path, old, stat.owner());
      if (Owners.mode(stat.owner()) == NodeMode.EPHEMERAL) {
        open(stat.owner());
      }
    }
    edit.put(
        path,
        data == null ? old.data : data.bytes(),
        Objects.requireNonNullElse(spec.acl(), old.acl),
        stat);
  }

  /**
   * Lays a restored tree, whose nodes keep their stats. Counters never go back.
   *
   * @param hasData whether a node has data to give, which one that only holds others has not
   */
  public void lay(State upper, String under, Predicate<String> hasData) {
    zxid = Math.max(zxid, upper.zxid());
    make(under);
    for (Map.Entry<Long, Integer> session : upper.index().sessions().entrySet()) {
      edit.addSession(session.getKey(), session.getValue());
    }
    for (Walk walk = upper.walkAll(); walk.next(); ) {
      if (isLeftOut(under, walk.path())) {
        walk.skipChildren();
        continue;
      }
      String path = ZPaths.under(under, walk.path());
      Znode node = walk.node();
      Znode old = edit.node(path);
      if (old == null) {
        fertile(ZPaths.parent(path));
        edit.put(path, node.data, node.acl, node.storedStat());
      } else {
        Znode shown = BuiltIns.isAsNew(walk.path(), node) ? old : node;
        checkOwner(path, old, shown.owner);
        int sequence = Math.max(old.cversion, node.cversion);
        long pzxid = Math.max(old.pzxid, node.pzxid);
        byte[] data = hasData.test(walk.path()) ? shown.data : old.data;
        edit.put(path, data, shown.acl, shown.storedStat().withChildren(sequence, pzxid));
      }
    }
  }

  /** Creates a node as a client's request would. */
  public void create(String path, Data data, List<Acl> acl, NodeMode mode, long ttlMillis) {
    int sequence = fertile(ZPaths.parent(path)).cversion;
    if (edit.node(path) != null) {
      throw Problems.of("%s exists already. Use set to change it", Texts.quote(path));
    }
    if (mode == NodeMode.EPHEMERAL) {
      open(ownSession);
    }
    write(new Op.Create(OpType.CREATE, path, data, acl, mode, ttlMillis, sequence + 1));
  }

  public void setData(String path, Data data) {
    write(new Op.SetData(OpType.SET_DATA, path, data, existing(path).version + 1));
  }

  /** Deletes a node and all below it. */
  public void delete(String path) {
    existing(path);
    write(new Op.Delete(OpType.DELETE, path));
  }

  /** Ends the session of a script. Its next ephemeral node opens it again. */
  public void closeOwnSession() {
    if (sessions.remove(ownSession)) {
      edit.closeSession(ownSession, ++zxid);
    }
  }

  public void write(Op op) {
    edit.apply(op, ++zxid, 0, ownSession);
  }

  public @Nullable Znode node(String path) {
    return edit.node(path);
  }

  public Znode existing(String path) {
    Znode node = edit.node(path);
    if (node == null) {
      throw Problems.of("There is no node %s. Create it first", Texts.quote(path));
    }
    return node;
  }

  private Znode fertile(String path) {
    Znode node = existing(path);
    if (node.mode() == NodeMode.EPHEMERAL) {
      throw Problems.of("%s is ephemeral, so it cannot have children", Texts.quote(path));
    }
    return node;
  }

  private static void checkOwner(String path, Znode old, long owner) {
    if (owner != 0 && ZPaths.isBuiltIn(path)) {
      throw Problems.of("%s is built in, so it is always persistent", path);
    } else if (Owners.mode(owner) == NodeMode.EPHEMERAL && old.children().size() > 0) {
      throw Problems.of("%s has children, so it cannot be ephemeral", Texts.quote(path));
    }
  }

  private void open(long session) {
    if (!edit.state().index().hasSession(session)) {
      edit.addSession(session, SESSION_TIMEOUT_MILLIS);
      sessions.add(session);
    }
  }
}
