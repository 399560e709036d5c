/** The apache engine, against real servers that it forks. They are costly, so tests share them. */
@NullMarked
package dev.zkstore.it.apache;

import org.jspecify.annotations.NullMarked;
