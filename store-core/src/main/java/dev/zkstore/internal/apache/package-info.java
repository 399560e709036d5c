/**
 * The engine that runs real Apache ZooKeeper servers.
 *
 * <p>{@code ApacheStore} owns everything. Each {@code Member} is a forked JVM that ends when its
 * owner does. Clients reach it only through the {@code Relay}, whose one thread owns all client
 * sockets and applies the fault rules. {@code Committed} follows the members' logs, under its own
 * lock, on whichever thread asks for the tree.
 */
@NullMarked
package dev.zkstore.internal.apache;

import org.jspecify.annotations.NullMarked;
