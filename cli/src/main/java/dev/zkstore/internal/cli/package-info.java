/**
 * The command line. A command only turns its options into a call to the core, on the main thread;
 * {@link dev.zkstore.internal.cli.Terminal} owns the two output streams.
 */
@NullMarked
package dev.zkstore.internal.cli;

import org.jspecify.annotations.NullMarked;
