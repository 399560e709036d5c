/**
 * The values that a store shows: its tree and nodes, its log and txns, its sessions and watches.
 * All are immutable and safe on any thread.
 */
@NullMarked
package dev.zkstore.model;

import org.jspecify.annotations.NullMarked;
