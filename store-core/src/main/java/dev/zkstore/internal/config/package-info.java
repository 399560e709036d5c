/** Reads a store's settings, under ZooKeeper's names, into immutable values. */
@NullMarked
package dev.zkstore.internal.config;

import org.jspecify.annotations.NullMarked;
