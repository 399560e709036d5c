/** Each fault is something that a real ZooKeeper deployment does to a real client. */
package dev.zkstore.it.faults;
