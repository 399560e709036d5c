package dev.zkstore.internal.disk.restore;

import java.util.List;

/**
 * What a repair wrote.
 *
 * @param lastZxid the zxid that the new directory restores to
 * @param txnsKept how many txns its logs hold
 * @param lost a sentence for each thing that it lacks; empty if there is none
 * @param inDoubt a sentence for each txn that was kept though its record was damaged
 * @param warnings what was odd about restoring the tree, which the new files may no longer show
 */
public record Repaired(
    long lastZxid, long txnsKept, List<String> lost, List<String> inDoubt, List<String> warnings) {}
