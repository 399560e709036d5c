/**
 * The JUnit Jupiter extension. Start at {@link dev.zkstore.junit.EmbeddedZkStore}.
 *
 * <p>One extension instance serves all threads and has no mutable field. Each running store sits in
 * JUnit's own store, in the context that its scope names, and ends itself when JUnit closes that
 * context. Nothing here needs AssertJ.
 */
@NullMarked
package dev.zkstore.junit;

import org.jspecify.annotations.NullMarked;
