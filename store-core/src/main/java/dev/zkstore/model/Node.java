package dev.zkstore.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One node of a {@link Tree}.
 *
 * @param path the full path
 * @param data its bytes
 * @param acl its ACL, in stored order
 * @param stat the stat that a client sees
 * @param mode how its life ends
 * @param ttl the time to live of a TTL node
 * @param nextSequence the number that its next sequential child will get
 */
public record Node(
    String path,
    Data data,
    List<Acl> acl,
    Stat stat,
    NodeMode mode,
    Optional<Duration> ttl,
    int nextSequence) {
  /** Copies the list. */
  public Node {
    acl = List.copyOf(acl);
  }

  /** The data read as UTF-8, or null for null data. */
  public @Nullable String text() {
    return data.text();
  }
}
