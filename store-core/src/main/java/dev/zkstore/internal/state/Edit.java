package dev.zkstore.internal.state;

import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Op;
import dev.zkstore.model.Txn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Derives states from a state, on one thread. Live requests and replay both come through {@link
 * #apply}, which checks nothing: over a fuzzy snapshot it meets nodes that later txns made, and may
 * discard them because those txns follow. Seeds change nodes directly, with {@link #put}.
 */
public final class Edit {
  private final NodeDigest digests = new NodeDigest();
  private final boolean inPlace;
  private Znode root;
  private Index index;
  private int size;
  private long digest;
  private long zxid;

  /** The nodes from the root to the one that {@link #trace} last found. */
  private Znode[] trail = new Znode[8];

  Edit(State start, boolean inPlace) {
    this.inPlace = inPlace;
    root = start.root();
    index = start.index();
    size = start.size();
    digest = start.digest();
    zxid = start.zxid();
  }

  /** The state so far. The edit can go on. */
  public State state() {
    return new State(root, index, size, digest, zxid);
  }

  public long zxid() {
    return zxid;
  }

  public long digest() {
    return digest;
  }

  public @Nullable Znode node(String path) {
    return root.descend(path, path.length());
  }

  public void apply(Txn txn) {
    if (!(txn.op() instanceof Op.Multi multi)) {
      apply(txn.op(), txn.zxid(), txn.time(), txn.session());
    } else if (!multi.failed()) {
      for (Op op : multi.ops()) {
        apply(op, txn.zxid(), txn.time(), txn.session());
      }
    }
    advanceTo(txn.zxid());
  }

  /** Raises the last zxid, once all operations of that txn are applied. */
  public void advanceTo(long txnZxid) {
    zxid = Math.max(zxid, txnZxid);
  }

  /** Applies one operation that is not a multi, and leaves the last zxid alone. */
  public void apply(Op op, long opZxid, long time, long session) {
    if (op instanceof Op.SetData set) {
      setData(set, opZxid, time);
    } else if (op instanceof Op.Create create) {
      create(create, opZxid, time, session);
    } else if (op instanceof Op.Delete delete) {
      delete(delete.path(), opZxid);
    } else if (op instanceof Op.SetAcl set) {
      Znode node = node(set.path());
      if (node != null) {
        put(set.path(), node.data, set.acl(), node.storedStat().withAversion(set.aversion()));
      }
    } else if (op instanceof Op.CreateSession open) {
      addSession(session, open.timeoutMillis());
    } else if (op instanceof Op.CloseSession close) {
      for (String path : close.ephemerals()) {
        delete(path, opZxid);
      }
      closeSession(session, opZxid);
    }
  }

  public void addSession(long id, int timeout) {
    index = index.withSession(id, timeout);
  }

  /** Takes a session out of the table and deletes its nodes, as a txn at {@code atZxid} would. */
  public void closeSession(long id, long atZxid) {
    for (String path : index.ephemerals(id)) {
      delete(path, atZxid);
    }
    index = index.withoutSession(id);
  }

  /** Deletes ephemeral nodes whose session is not in the table, as ZooKeeper does when it boots. */
  public void deleteOrphans() {
    for (long owner : index.owners()) {
      if (!index.hasSession(owner)) {
        closeSession(owner, zxid);
      }
    }
  }

  public void addMissingBuiltIns() {
    StoredStat stat = StoredStat.created(0, 0, 0);
    for (String path : List.of(ZPaths.ZOOKEEPER, ZPaths.QUOTA)) {
      if (node(path) == null) {
        put(path, new byte[0], Acl.OPEN, stat);
      }
    }
    if (node(ZPaths.CONFIG) == null) {
      put(
          ZPaths.CONFIG,
          new byte[0],
          List.of(new Acl(Acl.READ, "world", "anyone")),
          stat.withAversion(-1));
    }
  }

  /** Empties the ensemble's membership, which Curator would take for addresses to connect to. */
  public void emptyConfig() {
    Znode config = node(ZPaths.CONFIG);
    if (config != null && config.dataLength() > 0) {
      put(ZPaths.CONFIG, new byte[0], config.acl, config.storedStat());
    }
  }

  /** Counts every quota's usage afresh. Call it after changes made with {@link #put}. */
  public void recountQuotas() {
    if (hasQuotas()) {
      Quotas.recountAll(this);
    }
  }

  private boolean hasQuotas() {
    return Quotas.rootIfAny(root) != null;
  }

  /**
   * Adds a node or replaces all of it but its children, leaving its parent's stat alone. The edit
   * takes ownership of {@code data}.
   *
   * @throws IllegalArgumentException if the parent is missing
   */
  public void put(String path, byte @Nullable [] data, List<Acl> acl, StoredStat stat) {
    int depth = trace(path, path.length());
    if (depth >= 0) {
      Znode old = trail[depth];
      if (old.owner != stat.owner()) {
        index = index.withoutNode(path, old.owner).withNode(path, stat.owner());
      }
      replace(depth, changed(old, path, data, acl, stat, old.children));
      return;
    }
    depth = traceParent(path);
    if (depth < 0) {
      throw new IllegalArgumentException(path + " has no parent");
    }
    Znode parent = trail[depth];
    replace(depth, parent.withChildren(parent.children.with(added(path, data, acl, stat))));
  }

  /** Deletes a node and all below it. Even if it is missing, its parent's pzxid rises. */
  public void delete(String path, long atZxid) {
    int depth = traceParent(path);
    if (depth < 0) {
      return;
    }
    Znode parent = trail[depth];
    Znode node = parent.children.get(path, path.lastIndexOf('/') + 1, path.length());
    Table<Znode> children = parent.children;
    if (node != null) {
      forget(path, node);
      children = children.without(node.name);
    }
    replaceParent(depth, path, parent.cversion, Math.max(parent.pzxid, atZxid), children);
    if (node != null && hasQuotas()) {
      Quotas.adjust(this, path, -1, -node.dataLength());
    }
  }

  private void create(Op.Create create, long atZxid, long time, long session) {
    String path = create.path();
    int depth = traceParent(path);
    if (depth < 0) {
      return;
    }
    Znode parent = trail[depth];
    Znode old = parent.children.get(path, path.lastIndexOf('/') + 1, path.length());
    if (old != null) {
      forget(path, old);
    }
    long owner = Owners.encode(create.mode(), session, create.ttlMillis());
    Znode node =
        added(path, create.data().bytes(), create.acl(), StoredStat.created(atZxid, time, owner));
    int cversion = create.parentCversion() == -1 ? parent.cversion + 1 : create.parentCversion();
    boolean ahead = cversion > parent.cversion;
    replaceParent(
        depth,
        path,
        ahead ? cversion : parent.cversion,
        ahead ? atZxid : parent.pzxid,
        parent.children.with(node));
    if (hasQuotas()) {
      Quotas.created(this, path, node, old);
    }
  }

  private void setData(Op.SetData set, long atZxid, long time) {
    String path = set.path();
    int depth = trace(path, path.length());
    if (depth < 0) {
      return;
    }
    Znode old = trail[depth];
    StoredStat stat = old.storedStat().withData(atZxid, time, set.version());
    replace(depth, changed(old, path, set.data().bytes(), old.acl, stat, old.children));
    if (hasQuotas()) {
      Quotas.adjust(this, path, 0, set.data().size() - old.dataLength());
    }
  }

  private Znode added(String path, byte @Nullable [] data, List<Acl> acl, StoredStat stat) {
    int crc = digests.of(path, data, stat);
    size++;
    digest += Integer.toUnsignedLong(crc);
    index = index.withNode(path, stat.owner());
    return new Znode(ZPaths.name(path), data, acl, stat, crc, Table.noChildren());
  }

  private Znode changed(
      Znode old,
      String path,
      byte @Nullable [] data,
      List<Acl> acl,
      StoredStat stat,
      Table<Znode> children) {
    int crc = digests.of(path, data, stat);
    digest += Integer.toUnsignedLong(crc) - Integer.toUnsignedLong(old.crc);
    return new Znode(old.name, data, acl, stat, crc, children);
  }

  private void forget(String path, Znode top) {
    for (Walk walk = new Walk(path, top, false); walk.next(); ) {
      Znode node = walk.node();
      size--;
      digest -= Integer.toUnsignedLong(node.crc);
      if (node.owner != 0) {
        index = index.withoutNode(walk.path(), node.owner);
      }
    }
  }

  private void replaceParent(
      int depth, String childPath, int cversion, long pzxid, Table<Znode> children) {
    Znode parent = trail[depth];
    StoredStat stat = parent.storedStat().withChildren(cversion, pzxid);
    replace(
        depth, changed(parent, ZPaths.parent(childPath), parent.data, parent.acl, stat, children));
  }

  /** Puts a node in the place of {@code trail[depth]}, copying ancestors that may be shared. */
  private void replace(int depth, Znode node) {
    if (inPlace && depth > 0) {
      trail[depth - 1].children.overwrite(node);
      return;
    }
    Znode copy = node;
    for (int i = depth - 1; i >= 0; i--) {
      copy = trail[i].withChildren(trail[i].children.with(copy));
    }
    root = copy;
  }

  private int traceParent(String path) {
    int slash = path.lastIndexOf('/');
    return slash < 0 || slash == path.length() - 1 ? -1 : trace(path, slash);
  }

  /** Fills the trail for the first {@code end} characters of a path. Returns its depth, or -1. */
  private int trace(String path, int end) {
    trail[0] = root;
    if (end > 0 && path.charAt(0) != '/') {
      return -1;
    }
    int depth = 0;
    for (int from = 1; end > 1 && from <= end; ) {
      int to = Znode.segmentEnd(path, from, end);
      Znode child = trail[depth].children.get(path, from, to);
      if (child == null) {
        return -1;
      }
      if (++depth == trail.length) {
        trail = Arrays.copyOf(trail, depth * 2);
      }
      trail[depth] = child;
      from = to + 1;
    }
    return depth;
  }
}
