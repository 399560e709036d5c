package dev.zkstore.internal.disk;

/** Hears how far the reading of a file has come, on the thread that reads. */
public interface Progress {
  /** Tells nobody. Not a lambda, because it is on the start path. */
  @SuppressWarnings("UnnecessaryAnonymousClass")
  Progress NONE =
      new Progress() {
        @Override
        public void read(String file, long position, long size) {}
      };

  void read(String file, long position, long size);
}
