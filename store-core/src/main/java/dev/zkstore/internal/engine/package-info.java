/**
 * Turns a builder's description into a store on the chosen engine, and holds what engines share.
 */
@NullMarked
package dev.zkstore.internal.engine;

import org.jspecify.annotations.NullMarked;
