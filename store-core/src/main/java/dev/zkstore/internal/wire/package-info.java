/** The records of ZooKeeper's client protocol, and their bytes. Nothing here has state. */
@NullMarked
package dev.zkstore.internal.wire;

import org.jspecify.annotations.NullMarked;
