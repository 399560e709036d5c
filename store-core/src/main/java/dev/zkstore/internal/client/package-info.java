/**
 * Just enough of a ZooKeeper client to read and load whole trees, and to end a session. It starts
 * no thread: whoever owns a client drives it, from one thread at a time. It contacts only the
 * addresses that it is given.
 */
@NullMarked
package dev.zkstore.internal.client;

import org.jspecify.annotations.NullMarked;
