package dev.zkstore.internal.source;

/** Hears how far the reading of a file has come, on the thread that reads. */
public interface Progress {

  void read(String file, long position, long size);
}
