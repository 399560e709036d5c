package dev.zkstore.internal.disk;

import java.util.List;

/**
 * What a repair wrote.
 *
 * @param lastZxid the zxid that the new directory restores to
 * @param txnsKept how many txns its logs hold
 * @param lost a sentence for each thing that it lacks; empty if there is none
 */
public record Repaired(long lastZxid, long txnsKept, List<String> lost) {
  public Repaired {
    lost = List.copyOf(lost);
  }
}
