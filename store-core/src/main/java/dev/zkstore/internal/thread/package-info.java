/** What the few classes that own a thread have in common. */
@NullMarked
package dev.zkstore.internal.thread;

import org.jspecify.annotations.NullMarked;
