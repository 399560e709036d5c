/** Stateless helpers for the text that users write and read: paths, globs, durations, escapes. */
@NullMarked
package dev.zkstore.internal.text;

import org.jspecify.annotations.NullMarked;
