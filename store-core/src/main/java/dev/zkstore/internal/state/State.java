package dev.zkstore.internal.state;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Node;
import dev.zkstore.model.Session;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Txn;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Everything that a snapshot holds, as an immutable value. */
public final class State implements Tree {
  private static final int CHILDREN_IN_MESSAGE = 10;

  /** A new server's tree: the built-in nodes, at zxid 0. */
  public static final State EMPTY = fresh();

  private final Znode root;
  private final Index index;
  private final int size;
  private final long digest;
  private final long zxid;
  private final boolean knowsSessions;

  State(Znode root, Index index, int size, long digest, long zxid) {
    this(root, index, size, digest, zxid, true);
  }

  private State(Znode root, Index index, int size, long digest, long zxid, boolean knowsSessions) {
    this.knowsSessions = knowsSessions;
    this.root = root;
    this.index = index;
    this.size = size;
    this.digest = digest;
    this.zxid = zxid;
  }

  private static State fresh() {
    byte[] data = new byte[0];
    StoredStat stat = StoredStat.created(0, 0, 0);
    int crc = new NodeDigest().of(ZPaths.ROOT, data, stat);
    Znode root = new Znode("", data, Acl.OPEN, stat, crc, Table.noChildren());
    Edit edit = new State(root, Index.EMPTY, 1, Integer.toUnsignedLong(crc), 0).edit();
    edit.addMissingBuiltIns();
    return edit.state();
  }

  /** Every {@link Tree} is a state. */
  public static State of(Tree tree) {
    return (State) tree;
  }

  public Edit edit() {
    return new Edit(this, false);
  }

  /**
   * An edit that copies no ancestors, for a tree that was just read and is not shared. Each change
   * spoils this state, and those that the edit has given out.
   */
  public Edit consume() {
    return new Edit(this, true);
  }

  public State withZxid(long newZxid) {
    return new State(root, index, size, digest, newZxid, knowsSessions);
  }

  /** The same tree as a client reads it, who sees only the sessions that own a node. */
  public State withUnknownSessions() {
    return new State(root, index, size, digest, zxid, false);
  }

  public boolean knowsSessions() {
    return knowsSessions;
  }

  /** The same nodes as if loaded from a snapshot, which forgets the history in their hash order. */
  public State reloaded() {
    StateBuilder builder = new StateBuilder();
    index.sessions().forEach(builder::addSession);
    for (Walk walk = walkAll(); walk.next(); ) {
      builder.add(walk.path(), walk.node().data, walk.node().acl, walk.node().storedStat());
    }
    return builder.build(zxid);
  }

  public Znode root() {
    return root;
  }

  public Index index() {
    return index;
  }

  /** ZooKeeper's tree digest. */
  public long digest() {
    return digest;
  }

  /** The node at a path taken as it is: an invalid one is just missing, and "" is the root. */
  public @Nullable Znode node(String path) {
    return root.descend(path, path.length());
  }

  /** All nodes, siblings in ZooKeeper's order. */
  public Walk walkAll() {
    return new Walk(ZPaths.ROOT, root, false);
  }

  @Override
  public long zxid() {
    return zxid;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Optional<Node> find(String path) {
    Znode node = validNode(path);
    return node == null ? Optional.empty() : Optional.of(node.toNode(path));
  }

  @Override
  public boolean exists(String path) {
    return validNode(path) != null;
  }

  @Override
  public Node get(String path) {
    return existing(path).toNode(path);
  }

  @Override
  public List<String> children(String path) {
    return existing(path).children.toList().stream().map(child -> child.name).sorted().toList();
  }

  @Override
  public Stream<Node> walk(String path) {
    Znode top = validNode(path);
    if (top == null) {
      return Stream.empty();
    }
    Walk walk = new Walk(path, top, true);
    Spliterator<Node> nodes =
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super Node> action) {
            boolean more = walk.next();
            if (more) {
              action.accept(walk.node().toNode(walk.path()));
            }
            return more;
          }
        };
    return StreamSupport.stream(nodes, false);
  }

  @Override
  public List<Session> sessions() {
    if (!knowsSessions) {
      throw new UnsupportedFeatureException(
          "The external engine cannot list the server's sessions. Use the embedded or the apache engine");
    }
    return index.sessions().entrySet().stream()
        .map(
            open ->
                new Session(
                    open.getKey(),
                    Duration.ofMillis(open.getValue()),
                    index.ephemerals(open.getKey()).stream().sorted().toList()))
        .toList();
  }

  @Override
  public State apply(Txn txn) {
    Edit edit = edit();
    edit.apply(txn);
    return edit.state();
  }

  /**
   * A mistyped path must not pass a test for absence. Old servers took paths that are invalid now.
   */
  private @Nullable Znode validNode(String path) {
    Znode node = path.isEmpty() ? null : node(path);
    if (node == null) {
      ZPaths.valid(path);
    }
    return node;
  }

  private Znode existing(String path) {
    Znode node = validNode(path);
    if (node != null) {
      return node;
    }
    String ancestor = ZPaths.parent(path);
    while (node(ancestor) == null) {
      ancestor = ZPaths.parent(ancestor);
    }
    List<String> names = children(ancestor);
    int shown = Math.min(names.size(), CHILDREN_IN_MESSAGE);
    String more = shown < names.size() ? " and " + (names.size() - shown) + " more" : "";
    throw Problems.of(
        "There is no node %s at zxid %s. The children of %s are %s%s",
        path, Texts.hex(zxid), ancestor, names.subList(0, shown), more);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof State that) || size != that.size || digest != that.digest) {
      return false;
    }
    Walk ours = new Walk(ZPaths.ROOT, root, true);
    Walk theirs = new Walk(ZPaths.ROOT, that.root, true);
    while (ours.next() && theirs.next()) {
      Znode a = ours.node();
      Znode b = theirs.node();
      if (a == b) {
        ours.skipChildren();
        theirs.skipChildren();
      } else if (!a.name.equals(b.name)
          || a.children.size() != b.children.size()
          || !Arrays.equals(a.data, b.data)
          || !a.acl.equals(b.acl)
          || !a.storedStat().equals(b.storedStat())) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(digest);
  }

  @Override
  public String toString() {
    return "tree of " + size + " nodes at zxid " + Texts.hex(zxid);
  }
}
