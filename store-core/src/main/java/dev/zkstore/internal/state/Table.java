package dev.zkstore.internal.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A persistent hash table that lists its entries in the order of a {@code java.util.HashSet} with
 * the same history, because that is the order in which ZooKeeper lists children. It has the same
 * buckets, doubles at the same moments and never shrinks. The buckets are the leaves of a 32-way
 * trie, so a change copies a few small arrays. A bucket is null, an entry, or an array of entries
 * in order of arrival, but for a crowded one, which a {@link BucketTree} orders.
 */
public final class Table<E extends Keyed> {
  private static final int BITS = 5;
  private static final int MASK = (1 << BITS) - 1;

  /** Below this many buckets, a HashSet doubles when one bucket outgrows {@link #LONG_CHAIN}. */
  private static final int SMALL = 64;

  private static final int LONG_CHAIN = 8;

  /**
   * When a table doubles, a half of a crowded bucket with no more entries is a plain list again.
   */
  private static final int SHORT_CHAIN = 6;

  private static final Table<?> NO_CHILDREN = new Table<>(8);
  private static final Table<?> DEFAULT = new Table<>(16);

  private final int capacity;
  private final @Nullable Object[] root;

  /** This and {@link #trees} change only before the table is shared. */
  private int size;

  /** The shapes of crowded buckets, by index. Hardly any table has one. */
  private @Nullable Table<BucketTree> trees;

  private Table(int capacity) {
    this(capacity, new Object[((capacity - 1) >>> topShift(capacity)) + 1], 0);
  }

  private Table(int capacity, @Nullable Object[] root, int size) {
    this.capacity = capacity;
    this.root = root;
    this.size = size;
  }

  /** Like the {@code new HashSet<>(8)} that holds a ZooKeeper node's children. */
  @SuppressWarnings("unchecked")
  static Table<Znode> noChildren() {
    return (Table<Znode>) NO_CHILDREN;
  }

  /** Like {@code new HashSet<>()}. */
  @SuppressWarnings("unchecked")
  static <E extends Keyed> Table<E> empty() {
    return (Table<E>) DEFAULT;
  }

  public int size() {
    return size;
  }

  public @Nullable E get(String name) {
    return find(name.hashCode(), name, 0, name.length());
  }

  /** The entry named by a range of {@code text}, without the cost of a substring. */
  @Nullable E get(String text, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + text.charAt(i);
    }
    return find(hash, text, from, to - from);
  }

  private @Nullable E find(int hash, String text, int from, int length) {
    Object bucket = bucket(index(hash));
    if (bucket instanceof Keyed[] chain) {
      for (Keyed entry : chain) {
        if (isNamed(entry, hash, text, from, length)) {
          return cast(entry);
        }
      }
      return null;
    }
    return bucket != null && isNamed((Keyed) bucket, hash, text, from, length)
        ? cast(bucket)
        : null;
  }

  private static boolean isNamed(Keyed entry, int hash, String text, int from, int length) {
    return entry.name.hashCode() == hash
        && entry.name.length() == length
        && text.startsWith(entry.name, from);
  }

  /** This table with the entry added, or put in the place of its namesake. */
  Table<E> with(E entry) {
    int index = index(entry.name.hashCode());
    Object bucket = bucket(index);
    int at = position(bucket, entry.name);
    if (at < 0) {
      Object longer = appended(bucket, entry);
      return withBucket(index, longer, size + 1).settled(index, longer);
    } else if (bucket instanceof Keyed[] chain) {
      Keyed[] copy = chain.clone();
      copy[at] = entry;
      return withBucket(index, copy, size);
    }
    return withBucket(index, entry, size);
  }

  /** Puts an entry in the place of its namesake, in a table that nobody else can see. */
  void overwrite(E entry) {
    int index = index(entry.name.hashCode());
    @Nullable Object[] leaf = leaf(index);
    if (leaf[index & MASK] instanceof Keyed[] chain) {
      chain[position(chain, entry.name)] = entry;
    } else {
      leaf[index & MASK] = entry;
    }
  }

  Table<E> without(String name) {
    int index = index(name.hashCode());
    Object bucket = bucket(index);
    int at = position(bucket, name);
    if (at < 0) {
      return this;
    }
    Object rest = null;
    if (bucket instanceof Keyed[] chain) {
      Keyed[] shorter = Arrays.copyOf(chain, chain.length - 1);
      System.arraycopy(chain, at + 1, shorter, at, shorter.length - at);
      rest = shorter.length == 1 ? shorter[0] : shorter;
    }
    Table<E> table = withBucket(index, rest, size - 1);
    BucketTree tree = tree(index);
    if (tree != null) {
      table.setTree(index, rest instanceof Keyed[] chain ? tree.without(name, chain) : null);
    }
    return table;
  }

  /**
   * Adds an entry in place, for a bulk build that nobody else can see yet.
   *
   * @return the table to go on with, or null if the name is taken
   */
  @Nullable Table<E> load(E entry) {
    Table<E> table = size == 0 ? new Table<>(capacity) : this;
    int index = index(entry.name.hashCode());
    @Nullable Object[] leaf = table.leaf(index);
    if (position(leaf[index & MASK], entry.name) >= 0) {
      return null;
    }
    Object longer = appended(leaf[index & MASK], entry);
    leaf[index & MASK] = longer;
    table.size++;
    return table.settled(index, longer);
  }

  /** The entries in ZooKeeper's order, in a new list. */
  public List<E> toList() {
    List<E> entries = new ArrayList<>(size);
    if (size > 0) {
      collect(root, null, topShift(capacity), entries);
    }
    return entries;
  }

  /** The entries that {@code other} lacks or has another version of. Shared parts are skipped. */
  public List<E> notIn(Table<E> other) {
    List<E> candidates = new ArrayList<>();
    collect(root, capacity == other.capacity ? other.root : null, topShift(capacity), candidates);
    candidates.removeIf(entry -> other.get(entry.name) == entry);
    return candidates;
  }

  private void collect(
      @Nullable Object[] slots, @Nullable Object @Nullable [] twin, int shift, List<E> entries) {
    for (int i = 0; i < slots.length; i++) {
      Object slot = slots[i];
      Object twinSlot = twin == null ? null : twin[i];
      if (slot == null || slot == twinSlot) {
        continue;
      }
      if (shift > 0) {
        collect((Object[]) slot, (Object[]) twinSlot, shift - BITS, entries);
      } else if (slot instanceof Keyed[] chain) {
        for (Keyed entry : chain) {
          entries.add(cast(entry));
        }
      } else {
        entries.add(cast(slot));
      }
    }
  }

  /** Finishes an addition to a bucket, while neither it nor this table is shared. */
  private Table<E> settled(int index, Object longer) {
    Table<E> table = this;
    if (longer instanceof Keyed[] chain) {
      BucketTree tree = tree(index);
      if (tree != null) {
        setTree(index, tree.withLastOf(chain));
      } else if (chain.length > LONG_CHAIN && capacity < SMALL) {
        table = doubled();
      } else if (chain.length > LONG_CHAIN) {
        setTree(index, BucketTree.of(Integer.toString(index), chain));
      }
    }
    return size > table.capacity / 4 * 3 ? table.doubled() : table;
  }

  private Table<E> doubled() {
    Table<E> bigger = new Table<>(capacity * 2);
    for (E entry : toList()) {
      int index = bigger.index(entry.name.hashCode());
      @Nullable Object[] leaf = bigger.leaf(index);
      leaf[index & MASK] = appended(leaf[index & MASK], entry);
    }
    bigger.size = size;
    if (trees != null) {
      for (BucketTree tree : trees.toList()) {
        int low = Integer.parseInt(tree.name);
        bigger.inherit(tree, low, low + capacity);
        bigger.inherit(tree, low + capacity, low);
      }
    }
    return bigger;
  }

  /** Gives one half of a crowded bucket its tree: the old one if it got all the entries. */
  private void inherit(BucketTree tree, int half, int otherHalf) {
    if (bucket(half) instanceof Keyed[] chain && chain.length > SHORT_CHAIN) {
      String name = Integer.toString(half);
      setTree(half, bucket(otherHalf) == null ? tree.renamed(name) : BucketTree.of(name, chain));
    }
  }

  private @Nullable BucketTree tree(int index) {
    return trees == null ? null : trees.get(Integer.toString(index));
  }

  private void setTree(int index, @Nullable BucketTree tree) {
    Table<BucketTree> all = trees == null ? empty() : trees;
    all = tree == null ? all.without(Integer.toString(index)) : all.with(tree);
    trees = all.size == 0 ? null : all;
  }

  private int index(int hash) {
    return spread(hash) & (capacity - 1);
  }

  static int spread(int hash) {
    return hash ^ (hash >>> 16);
  }

  private static int topShift(int capacity) {
    return (Integer.numberOfTrailingZeros(capacity) - 1) / BITS * BITS;
  }

  private @Nullable Object bucket(int index) {
    @Nullable Object[] slots = root;
    for (int shift = topShift(capacity); shift > 0; shift -= BITS) {
      Object[] below = (Object[]) slots[(index >>> shift) & MASK];
      if (below == null) {
        return null;
      }
      slots = below;
    }
    return slots[index & MASK];
  }

  /** The array that holds a bucket, made in place if need be. */
  private @Nullable Object[] leaf(int index) {
    @Nullable Object[] slots = root;
    for (int shift = topShift(capacity); shift > 0; shift -= BITS) {
      int slot = (index >>> shift) & MASK;
      Object[] below = (Object[]) slots[slot];
      if (below == null) {
        below = new Object[MASK + 1];
        slots[slot] = below;
      }
      slots = below;
    }
    return slots;
  }

  private Table<E> withBucket(int index, @Nullable Object bucket, int newSize) {
    @Nullable Object[] newRoot = copy(root);
    @Nullable Object[] slots = newRoot;
    for (int shift = topShift(capacity); shift > 0; shift -= BITS) {
      int slot = (index >>> shift) & MASK;
      Object[] below = (Object[]) slots[slot];
      @Nullable Object[] copy = below == null ? new Object[MASK + 1] : copy(below);
      slots[slot] = copy;
      slots = copy;
    }
    slots[index & MASK] = bucket;
    Table<E> table = new Table<>(capacity, newRoot, newSize);
    table.trees = trees;
    return table;
  }

  // Unlike clone(), this is fast before the top-tier compiler has run, which is most of a test.
  private static @Nullable Object[] copy(@Nullable Object[] slots) {
    Object[] copy = new Object[slots.length];
    System.arraycopy(slots, 0, copy, 0, slots.length);
    return copy;
  }

  static int position(@Nullable Object bucket, String name) {
    if (bucket instanceof Keyed[] chain) {
      for (int i = 0; i < chain.length; i++) {
        if (chain[i].name.equals(name)) {
          return i;
        }
      }
      return -1;
    }
    return bucket != null && ((Keyed) bucket).name.equals(name) ? 0 : -1;
  }

  private static Object appended(@Nullable Object bucket, Keyed entry) {
    if (bucket instanceof Keyed[] chain) {
      Keyed[] longer = new Keyed[chain.length + 1];
      System.arraycopy(chain, 0, longer, 0, chain.length);
      longer[chain.length] = entry;
      return longer;
    }
    return bucket == null ? entry : new Keyed[] {(Keyed) bucket, entry};
  }

  @SuppressWarnings("unchecked")
  private E cast(Object entry) {
    return (E) entry;
  }
}
