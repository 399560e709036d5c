/**
 * Real clients against zkstore. Each test owns its server, so tests that mostly wait for a client
 * to reconnect run side by side. With {@code -Dconformance.server=zookeeper} the same tests run
 * against real ZooKeeper, which checks their expectations.
 */
package dev.zkstore.it.clients;
