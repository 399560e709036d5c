package dev.zkstore.model;

/**
 * A node's stat, exactly as a ZooKeeper client sees it.
 *
 * @param czxid the zxid that created the node
 * @param mzxid the zxid that last set its data
 * @param ctime when it was created, in epoch milliseconds
 * @param mtime when its data was last set
 * @param version how often its data was set
 * @param cversion how often a child was created or deleted
 * @param aversion how often its ACL was set
 * @param ephemeralOwner the owning session, or 0 if the node is not ephemeral
 * @param dataLength the size of its data
 * @param numChildren how many children it has
 * @param pzxid the zxid that last created or deleted a child
 */
public record Stat(
    long czxid,
    long mzxid,
    long ctime,
    long mtime,
    int version,
    int cversion,
    int aversion,
    long ephemeralOwner,
    int dataLength,
    int numChildren,
    long pzxid) {}
