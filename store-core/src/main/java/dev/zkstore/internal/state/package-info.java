/**
 * The tree behind {@link dev.zkstore.model.Tree}. A {@link dev.zkstore.internal.state.State} is an
 * immutable value that any thread may read; an {@link dev.zkstore.internal.state.Edit} derives the
 * next one on one thread by copying only the paths that change. Nothing here recurses over the
 * tree, since users choose its depth.
 */
@NullMarked
package dev.zkstore.internal.state;

import org.jspecify.annotations.NullMarked;
