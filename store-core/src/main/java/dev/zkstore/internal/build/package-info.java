/**
 * What a Maven build shares with its tests: the store that it hosts, its folders, the seeds that it
 * resolved and the zip that it attaches. {@link dev.zkstore.internal.build.HostedStore} owns the
 * store, its directory and the server through which tests reach it.
 */
@NullMarked
package dev.zkstore.internal.build;

import org.jspecify.annotations.NullMarked;
