/** The primitives that ZooKeeper's files and protocol share. A reader or writer has one thread. */
@NullMarked
package dev.zkstore.internal.jute;

import org.jspecify.annotations.NullMarked;
