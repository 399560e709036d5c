/** What a store starts from. A {@link dev.zkstore.seed.Seed} is immutable. */
@NullMarked
package dev.zkstore.seed;

import org.jspecify.annotations.NullMarked;
