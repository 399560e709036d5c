package dev.zkstore.internal.quick;

import dev.zkstore.internal.text.Tell;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the copies of ZooKeeper's client, hooks each once, and says once why one stays slow. */
final class ClientClasses {
  /** The same as below by each loader that was tried, so that a later start looks for no class. */
  private static final Map<ClassLoader, @Nullable String> TRIED = new WeakHashMap<>();

  /** By each copy's anchor: what kept us from it, or null. */
  private static final Map<Class<?>, @Nullable String> OBSTACLES = new WeakHashMap<>();

  private static final Set<String> TOLD = new HashSet<>();

  private ClientClasses() {}

  /** Hooks the client that this loader sees, if any. Returns what prevents that, or null. */
  static synchronized @Nullable String reach(@Nullable ClassLoader loader) {
    if (loader != null && !TRIED.containsKey(loader)) {
      Class<?> anchor = find(ClientCopy.ANCHOR, loader);
      if (anchor != null && !OBSTACLES.containsKey(anchor)) {
        OBSTACLES.put(anchor, new ClientCopy(anchor).hook());
      }
      TRIED.put(loader, OBSTACLES.get(anchor));
    }
    return TRIED.get(loader);
  }

  static synchronized boolean wereTried(List<@Nullable ClassLoader> loaders) {
    for (ClassLoader loader : loaders) {
      if (loader != null && !TRIED.containsKey(loader)) {
        return false;
      }
    }
    return true;
  }

  static void reachOrExplain(@Nullable ClassLoader loader) {
    String obstacle = reach(loader);
    if (obstacle != null) {
      explain(obstacle);
    }
  }

  /**
   * A client that is shaded, or in a loader that we were never shown, gives itself away by its
   * thread.
   */
  static void explainStrangers() {
    for (Thread thread : threads()) {
      Class<?> type = thread.getClass();
      if (type.getName().equals(ClientCopy.SEND_THREAD)) {
        explainRunning(type.getClassLoader());
      } else if (type.getName().endsWith(".ClientCnxn$SendThread")) {
        explain("it is shaded, as " + type.getPackageName());
      }
    }
  }

  /** It is too late to hook a copy that runs, and it may belong to a store that says "off". */
  private static synchronized void explainRunning(@Nullable ClassLoader loader) {
    if (loader == null
        || OBSTACLES.containsKey(find(ClientCopy.ANCHOR, loader))
        || find(Rewriter.BRIDGE, loader) != null) {
      reachOrExplain(loader);
    } else {
      explain(ClientCopy.LOADED);
    }
  }

  private static Thread[] threads() {
    try {
      ThreadGroup root = Thread.currentThread().getThreadGroup();
      while (root.getParent() != null) {
        root = root.getParent();
      }
      Thread[] threads = new Thread[root.activeCount() + 16];
      return Arrays.copyOf(threads, root.enumerate(threads));
    } catch (SecurityException forbidden) {
      // Solr's tests run under a security manager, and this is the store's own thread.
      return new Thread[0];
    }
  }

  private static synchronized void explain(String obstacle) {
    if (TOLD.add(obstacle)) {
      Tell.info(
          "Tests are slower than they could be: ZooKeeper's client keeps its pauses, because %s. -D%s=off hides this line"
              .formatted(obstacle, Quick.PROPERTY));
    }
  }

  static @Nullable Class<?> find(String name, ClassLoader loader) {
    try {
      // Not Class.forName, which would find a class that the loader itself overlooks.
      return loader.loadClass(name);
    } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
      return null;
    }
  }
}
