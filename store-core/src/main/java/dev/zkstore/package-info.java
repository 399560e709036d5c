/**
 * The door to zkstore. {@link dev.zkstore.ZkStore#builder()} starts a store that ZooKeeper clients
 * connect to, and {@link dev.zkstore.Artifacts} opens the files that a store or a real ZooKeeper
 * wrote. Everything here is safe on any thread, except a builder.
 */
@NullMarked
package dev.zkstore;

import org.jspecify.annotations.NullMarked;
