/** Real ZooKeeper servers boot from zkstore's files, and zkstore from theirs. */
package dev.zkstore.it.files;
