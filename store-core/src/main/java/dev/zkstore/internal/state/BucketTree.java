package dev.zkstore.internal.state;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The shape of the red-black tree that a {@code HashSet} makes of a crowded bucket. It is never
 * searched. It is kept because the shape decides the bucket's order: a new entry is listed right
 * after its parent in the tree, and whichever entry is the root moves to the front. A change copies
 * the tree, and reorders in place the bucket that it is given, which must not be shared yet.
 */
final class BucketTree extends Keyed {
  private static final int LEFT = 0;
  private static final int RIGHT = 1;

  private @Nullable Link root;

  private static final class Link {
    final @Nullable Link[] below = new Link[2];
    @Nullable Link parent;
    String key;
    boolean red = true;

    Link(String key) {
      this.key = key;
    }
  }

  private BucketTree(String name, @Nullable Link root) {
    super(name);
    this.root = root;
  }

  /** The tree of a bucket that has just become crowded. {@code name} says which bucket it is. */
  static BucketTree of(String name, Keyed[] bucket) {
    BucketTree tree = new BucketTree(name, null);
    for (Keyed entry : bucket) {
      tree.add(entry.name);
    }
    return tree.rootFirst(bucket);
  }

  /** The same tree, for a bucket that has moved whole. */
  BucketTree renamed(String newName) {
    return new BucketTree(newName, root);
  }

  /** With the bucket's last entry added. */
  BucketTree withLastOf(Keyed[] bucket) {
    int last = bucket.length - 1;
    String key = bucket[last].name;
    String parent = requireNonNull(nearest(key)).key;
    moveUp(bucket, last, Table.position(bucket, parent) + 1);
    BucketTree tree = new BucketTree(name, copy(root));
    tree.add(key);
    return tree.rootFirst(bucket);
  }

  /** Without a key that has left the bucket, or null if the bucket is a plain list again. */
  @Nullable BucketTree without(String key, Keyed[] bucket) {
    Link top = requireNonNull(root);
    Link left = top.below[LEFT];
    if (top.below[RIGHT] == null || left == null || left.below[LEFT] == null) {
      return null;
    }
    BucketTree tree = new BucketTree(name, copy(root));
    tree.remove(requireNonNull(tree.nearest(key)));
    return tree.rootFirst(bucket);
  }

  private BucketTree rootFirst(Keyed[] bucket) {
    moveUp(bucket, Table.position(bucket, requireNonNull(root).key), 0);
    return this;
  }

  private static void moveUp(Keyed[] bucket, int from, int to) {
    Keyed entry = bucket[from];
    System.arraycopy(bucket, to, bucket, to + 1, from - to);
    bucket[to] = entry;
  }

  /** The link with this key, or else the one that it would hang from. */
  private @Nullable Link nearest(String key) {
    Link last = null;
    for (Link link = root; link != null; ) {
      last = link;
      link = link.key.equals(key) ? null : link.below[sideFor(key, link)];
    }
    return last;
  }

  private static int sideFor(String key, Link link) {
    int order = Integer.compare(Table.spread(key.hashCode()), Table.spread(link.key.hashCode()));
    return (order != 0 ? order : key.compareTo(link.key)) < 0 ? LEFT : RIGHT;
  }

  private void add(String key) {
    Link link = new Link(key);
    Link nearest = nearest(key);
    hang(nearest, nearest == null ? LEFT : sideFor(key, nearest), link);
    for (Link parent = nearest; parent != null && parent.red; parent = link.parent) {
      Link grandparent = requireNonNull(parent.parent);
      int side = sideOf(parent);
      Link uncle = grandparent.below[1 - side];
      grandparent.red = true;
      if (uncle == null || !uncle.red) {
        Link top = sideOf(link) == side ? parent : raise(link);
        raise(top).red = false;
        break;
      }
      parent.red = false;
      uncle.red = false;
      link = grandparent;
    }
    requireNonNull(root).red = false;
  }

  private void remove(Link found) {
    Link link = found;
    if (found.below[LEFT] != null && found.below[RIGHT] != null) {
      for (Link next = found.below[RIGHT]; next != null; next = next.below[LEFT]) {
        link = next;
      }
      found.key = link.key;
    }
    Link only = link.below[link.below[LEFT] != null ? LEFT : RIGHT];
    if (only != null) {
      only.red = false;
    } else {
      makeUpFor(link);
    }
    hang(link.parent, sideOf(link), only);
  }

  /** Restores the balance before a leaf goes. */
  private void makeUpFor(Link leaf) {
    Link link = leaf;
    for (Link parent = link.parent; parent != null && !link.red; parent = link.parent) {
      int side = sideOf(link);
      Link sibling = requireNonNull(parent.below[1 - side]);
      if (sibling.red) {
        raise(sibling).red = false;
        parent.red = true;
        sibling = requireNonNull(parent.below[1 - side]);
      }
      Link near = sibling.below[side];
      Link far = sibling.below[1 - side];
      if (far != null && far.red) {
        far.red = false;
      } else if (near != null && near.red) {
        sibling = raise(near);
      } else {
        sibling.red = true;
        link = parent;
        continue;
      }
      raise(sibling).red = parent.red;
      parent.red = false;
      return;
    }
    link.red = false;
  }

  /** Rotates a link into its parent's place. */
  private Link raise(Link link) {
    Link parent = requireNonNull(link.parent);
    int side = sideOf(link);
    hang(parent.parent, sideOf(parent), link);
    hang(parent, side, link.below[1 - side]);
    hang(link, 1 - side, parent);
    return link;
  }

  private void hang(@Nullable Link parent, int side, @Nullable Link link) {
    if (parent == null) {
      root = link;
    } else {
      parent.below[side] = link;
    }
    if (link != null) {
      link.parent = parent;
    }
  }

  private static int sideOf(Link link) {
    return link.parent != null && link.parent.below[RIGHT] == link ? RIGHT : LEFT;
  }

  // The tree is balanced, so this recurses only a few dozen deep.
  private static @Nullable Link copy(@Nullable Link link) {
    if (link == null) {
      return null;
    }
    Link twin = new Link(link.key);
    twin.red = link.red;
    for (int side = LEFT; side <= RIGHT; side++) {
      Link child = copy(link.below[side]);
      twin.below[side] = child;
      if (child != null) {
        child.parent = twin;
      }
    }
    return twin;
  }
}
