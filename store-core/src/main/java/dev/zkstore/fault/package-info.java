/**
 * Failures as values. A {@link dev.zkstore.fault.Fault} says what happens to which requests, and is
 * the same in a test, a POM and on the command line. Each is something that a real ZooKeeper
 * deployment can do to a client. Everything here is safe on any thread.
 */
@NullMarked
package dev.zkstore.fault;

import org.jspecify.annotations.NullMarked;
