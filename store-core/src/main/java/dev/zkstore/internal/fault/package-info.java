/**
 * Fault rules at work: their text form, which request each selects, and the record of what fired.
 * Nothing here knows a socket, so the embedded server and the relay before a real one share it.
 */
@NullMarked
package dev.zkstore.internal.fault;

import org.jspecify.annotations.NullMarked;
