package dev.zkstore.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.jute.MalformedException;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Acl;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a large tree in place, without the copying of an {@link Edit}. The root comes first, and a
 * parent before its children. Use it once, on one thread.
 */
public final class StateBuilder {
  private final NodeDigest digests = new NodeDigest();

  /** Real trees repeat their names ("state", "0", "leader"), so recent ones are shared. */
  private final @Nullable String[] recentNames = new String[1 << 13];

  private Index index = Index.EMPTY;
  private @Nullable Znode root;
  private int size;
  private long digest;

  /**
   * The last node and its nearest ancestors, with the length of each one's path. Nodes mostly come
   * depth first, so the next parent is among them.
   */
  private Znode[] line = new Znode[16];

  private int[] lengths = new int[16];
  private int depth;
  private byte[] lastPath = new byte[256];

  public void addSession(long id, int timeout) {
    index = index.withSession(id, timeout);
  }

  /** Adds a node. The builder takes ownership of {@code data}. */
  public void add(String path, byte @Nullable [] data, List<Acl> acl, StoredStat stat) {
    byte[] bytes = path.getBytes(UTF_8);
    add(bytes, 0, path.equals("/") ? 0 : bytes.length, data, acl, stat);
  }

  /**
   * Adds a node whose path is a range of UTF-8 bytes, empty for the root.
   *
   * @throws MalformedException if the node has no parent, or is there already
   */
  public void add(
      byte[] path, int offset, int length, byte @Nullable [] data, List<Acl> acl, StoredStat stat) {
    int end = offset + length;
    int slash = end - 1;
    while (slash >= offset && path[slash] != '/') {
      slash--;
    }
    int crc = digests.of(path, offset, length, data, stat);
    Znode node = new Znode(name(path, slash + 1, end), data, acl, stat, crc, Table.noChildren());
    if (length == 0 && root == null) {
      root = node;
    } else {
      Znode parent = slash < offset || slash == end - 1 ? null : parent(path, offset, slash);
      Table<Znode> children = parent == null ? null : parent.children.load(node);
      if (parent == null || children == null) {
        throw new MalformedException(
            "the node "
                + Texts.quote(new String(path, offset, length, UTF_8))
                + (parent == null ? " has no parent before it" : " appears twice"));
      }
      parent.children = children;
    }
    enter(node, path, offset, length);
    if (stat.owner() != 0) {
      index = index.withNode(new String(path, offset, length, UTF_8), stat.owner());
    }
    size++;
    digest += Integer.toUnsignedLong(crc);
  }

  /**
   * The finished tree, with quota usage counted afresh as ZooKeeper does on loading.
   *
   * @throws MalformedException if there is no root
   */
  public State build(long zxid) {
    if (root == null) {
      throw new MalformedException("there is no root node");
    }
    Edit edit = new State(root, index, size, digest, zxid).edit();
    edit.recountQuotas();
    return edit.state();
  }

  private @Nullable Znode parent(byte[] path, int from, int to) {
    int length = to - from;
    while (depth > 0 && lengths[depth - 1] > length) {
      depth--;
    }
    if (depth > 0
        && lengths[depth - 1] == length
        && Arrays.equals(path, from, to, lastPath, 0, length)) {
      return line[depth - 1];
    }
    depth = 0;
    String text = new String(path, from, length, UTF_8);
    Znode parent = root == null ? null : root.descend(text, text.length());
    if (parent != null) {
      enter(parent, path, from, length);
    }
    return parent;
  }

  private void enter(Znode node, byte[] path, int from, int length) {
    if (depth == line.length) {
      line = Arrays.copyOf(line, depth * 2);
      lengths = Arrays.copyOf(lengths, depth * 2);
    }
    if (length > lastPath.length) {
      lastPath = new byte[length * 2];
    }
    System.arraycopy(path, from, lastPath, 0, length);
    line[depth] = node;
    lengths[depth++] = length;
  }

  private String name(byte[] path, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + path[i];
    }
    int slot = (hash ^ (hash >>> 13)) & (recentNames.length - 1);
    String recent = recentNames[slot];
    if (recent != null && recent.hashCode() == hash && spells(recent, path, from, to)) {
      return recent;
    }
    String name = new String(path, from, to - from, UTF_8);
    recentNames[slot] = name;
    return name;
  }

  private static boolean spells(String name, byte[] path, int from, int to) {
    boolean same = name.length() == to - from;
    for (int i = from; same && i < to; i++) {
      same = name.charAt(i - from) == path[i];
    }
    return same;
  }
}
