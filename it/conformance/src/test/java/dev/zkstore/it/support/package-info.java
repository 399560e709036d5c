/**
 * What the conformance tests share: forked real servers and clients, a raw-socket client with its
 * own codec, and waiting for conditions. Nothing here uses the product's code. Each object belongs
 * to the test that made it, which closes it.
 */
@NullMarked
package dev.zkstore.it.support;

import org.jspecify.annotations.NullMarked;
