package dev.zkstore.internal.wire;

import dev.zkstore.model.Acl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An ACL entry as a client sent it, before it is checked. */
public record AclEntry(int permissions, @Nullable String scheme, @Nullable String id) {
  /** Every open ACL decodes to this one list. */
  public static final List<AclEntry> OPEN = List.of(new AclEntry(Acl.ALL, "world", "anyone"));
}
