/**
 * ZooKeeper's logs and snapshots: reading, restoring, checking and writing them.
 *
 * <p>Reading needs only paths. {@link dev.zkstore.internal.disk.LogReader} is the one reader of
 * logs and says how a file ended; {@link dev.zkstore.internal.disk.Restore} decides what an ending
 * means. A reader belongs to one thread and holds no open file between calls.
 *
 * <p>Writing goes through {@link dev.zkstore.internal.disk.Disk}. {@link
 * dev.zkstore.internal.disk.StoreFiles} owns one store's directory, its open log and the thread
 * that writes a snapshot. No file is ever rewritten in place.
 */
@NullMarked
package dev.zkstore.internal.disk;

import org.jspecify.annotations.NullMarked;
