package dev.zkstore.internal.quick;

import dev.zkstore.internal.thread.Threads;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the client's classes on a second thread, beside what its caller has to do before a client
 * can be made. It says nothing: the first store does, if there is one.
 */
public final class Preparation implements Runnable {
  private final List<@Nullable ClassLoader> loaders;
  private @Nullable Thread thread;

  private Preparation(List<@Nullable ClassLoader> loaders) {
    this.loaders = loaders;
  }

  /** Starts no thread if all is done already. */
  public static Preparation start(@Nullable ClassLoader loader) {
    Preparation preparation = new Preparation(loadersBeside(loader));
    if (!ClientClasses.wereTried(preparation.loaders)) {
      preparation.thread = Threads.daemon("zkstore-quick-clients", preparation);
      preparation.thread.start();
    }
    return preparation;
  }

  /** The loaders through which the caller may see a client. */
  static List<@Nullable ClassLoader> loadersBeside(@Nullable ClassLoader loader) {
    return Arrays.asList(
        loader, Thread.currentThread().getContextClassLoader(), Quick.class.getClassLoader());
  }

  @Override
  public void run() {
    for (ClassLoader loader : loaders) {
      ClientClasses.reach(loader);
    }
  }

  /** Returns once a client may be made. */
  public void await() {
    if (thread != null) {
      Threads.awaitEnd(thread);
    }
  }
}
