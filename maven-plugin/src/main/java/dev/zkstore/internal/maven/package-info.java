/**
 * The Maven goals. Each runs on its module's build thread, translates its parameters and calls the
 * core. A mojo's Javadoc, and that of its parameters, is the user's reference.
 *
 * <p>A store that is bound to a build is a {@code BuildStore} in the module's plugin context. One
 * that was typed on the command line lives in a {@link dev.zkstore.internal.maven.DetachedMain},
 * and is found through its {@code DetachedStore} folder. Modules share nothing.
 */
@NullMarked
package dev.zkstore.internal.maven;

import org.jspecify.annotations.NullMarked;
