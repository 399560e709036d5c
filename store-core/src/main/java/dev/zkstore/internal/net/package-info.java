/**
 * The embedded server's one thread. {@link dev.zkstore.internal.net.Loop} runs turns of {@link
 * dev.zkstore.internal.net.Server}: read what has arrived, run it, commit the batch, and only then
 * let replies and events leave. Other threads reach all of this through {@code Loop.call} alone.
 */
@NullMarked
package dev.zkstore.internal.net;

import org.jspecify.annotations.NullMarked;
