package dev.zkstore.model;

import dev.zkstore.internal.text.Texts;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entry of a node's access control list. */
public final class Acl {
  /** Allows reading data and children. */
  public static final int READ = 1;

  /** Allows setting data. */
  public static final int WRITE = 2;

  /** Allows creating children. */
  public static final int CREATE = 4;

  /** Allows deleting children. */
  public static final int DELETE = 8;

  /** Allows setting the ACL. */
  public static final int ADMIN = 16;

  /** All five permissions. */
  public static final int ALL = 31;

  /** The list that lets anyone do anything. */
  public static final List<Acl> OPEN = List.of(new Acl(ALL, "world", "anyone"));

  private static final String LETTERS = "cdrwa";
  private static final int[] BITS = {CREATE, DELETE, READ, WRITE, ADMIN};

  private final int permissions;
  private final String scheme;
  private final String id;

  /** Takes each part as its accessor describes it. */
  public Acl(int permissions, String scheme, String id) {
    this.permissions = permissions;
    this.scheme = scheme;
    this.id = id;
  }

  /**
   * A sum of {@link #READ}, {@link #WRITE}, {@link #CREATE}, {@link #DELETE} and {@link #ADMIN}.
   */
  public int permissions() {
    return permissions;
  }

  /** Such as {@code world} or {@code digest}. */
  public String scheme() {
    return scheme;
  }

  /** Whom the entry matches, in the scheme's own form. */
  public String id() {
    return id;
  }

  /** Reads zkCli's form {@code scheme:id:permissions}, such as {@code world:anyone:cdrwa}. */
  public static Acl parse(String text) {
    int first = text.indexOf(':');
    int last = text.lastIndexOf(':');
    if (first <= 0 || first == last) {
      throw new ZkStoreException(
          Texts.quote(text)
              + " is not an ACL. Write scheme:id:permissions, as in world:anyone:cdrwa");
    }
    int permissions = 0;
    for (int i = last + 1; i < text.length(); i++) {
      int letter = LETTERS.indexOf(text.charAt(i));
      if (letter < 0) {
        throw new ZkStoreException(
            "The ACL %s has an unknown permission. Use the letters %s"
                .formatted(Texts.quote(text), LETTERS));
      }
      permissions |= BITS[letter];
    }
    return new Acl(permissions, text.substring(0, first), text.substring(first + 1, last));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Acl acl
        && permissions == acl.permissions
        && Objects.equals(scheme, acl.scheme)
        && Objects.equals(id, acl.id);
  }

  @Override
  public int hashCode() {
    return (permissions * 31 + Objects.hashCode(scheme)) * 31 + Objects.hashCode(id);
  }

  /** The form that {@link #parse} reads. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(scheme + ':' + id + ':');
    for (int i = 0; i < BITS.length; i++) {
      if ((permissions & BITS[i]) != 0) {
        text.append(LETTERS.charAt(i));
      }
    }
    return text.toString();
  }
}
