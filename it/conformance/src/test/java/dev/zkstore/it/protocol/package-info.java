/**
 * Holds zkstore against real ZooKeeper over raw sockets, with a codec that shares nothing with the
 * product's.
 *
 * <p>A scenario runs once on each {@code Server}, on a thread of its own, and writes all that it
 * sees into a {@code Transcript}; {@code SideBySide} then compares the two. Scenarios are written
 * by hand, or are lists of {@code Step}s from the seeded {@code Generator}. Only {@code ReplyText}
 * and {@code LogText} mask anything.
 */
@NullMarked
package dev.zkstore.it.protocol;

import org.jspecify.annotations.NullMarked;
