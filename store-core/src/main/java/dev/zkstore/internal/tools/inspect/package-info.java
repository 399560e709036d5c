/**
 * Turns trees, logs and findings into text and JSON lines, for the command line and the Maven goals
 * alike. A printer hands on one or more whole lines at a time, without the last line break. Nothing
 * here has a thread, and nothing printed can move a terminal's cursor.
 */
@NullMarked
package dev.zkstore.internal.tools.inspect;

import org.jspecify.annotations.NullMarked;
