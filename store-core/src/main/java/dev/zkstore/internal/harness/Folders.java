package dev.zkstore.internal.harness;

import dev.zkstore.internal.build.BuildFolders;
import dev.zkstore.internal.build.MavenSeeds;
import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.launch.OutputDirectory;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.text.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names the folders of one run. Names come from classes and methods, never from display names, and
 * are legal and distinct on every file system. No folder lies inside another.
 */
final class Folders {
  private static final int MAX_LENGTH = 120;
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_.-]|^[.-]|\\.$");
  private static final Pattern RESERVED =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

  /** Those that hold a failure. Surefire's rerun is a new run, but in the same JVM. */
  private static final Set<Path> FAILED = ConcurrentHashMap.newKeySet();

  private final Map<String, String> owners = new ConcurrentHashMap<>();

  private Folders() {}

  /** {@code <class>/<method>[-<invocation>][.<store>]}, or {@code <class>/class} outside a test. */
  static Path of(TestScope scope, Declaration store) {
    String base = store.lifetime() == Lifetime.RUN ? "whole-run" : "class";
    boolean named =
        !store.name().equals(Declaration.DEFAULT_NAME) && scope.host().seesOthersThan(store);
    Path folder =
        attempt(claim(scope, base, named ? "." + store.name() : "", store.key().toString()), store);
    if (store.lifetime() == Lifetime.METHOD) {
      Discarded.of(store).spare(folder);
    }
    return folder;
  }

  static Path saved(TestScope test, Declaration store, String suffix) {
    Path folder = attempt(claim(test, "", "-" + suffix, suffix), store);
    failed(folder);
    return folder;
  }

  static Path file(TestScope test, String extension) {
    return claim(test, "", extension, extension);
  }

  /** Keeps a rerun out of this folder. */
  static void failed(Path folder) {
    FAILED.add(folder);
  }

  /** The first folder of this name that holds no failure. An earlier build's reruns go. */
  private static Path attempt(Path first, Declaration store) {
    int reruns = 0;
    while (FAILED.contains(rerun(first, reruns))) {
      reruns++;
    }
    for (int stale = reruns + 1; Files.exists(rerun(first, stale)); stale++) {
      empty(rerun(first, stale), store);
    }
    return rerun(first, reruns);
  }

  private static Path rerun(Path first, int number) {
    return number == 0 ? first : first.resolveSibling(first.getFileName() + ".rerun-" + number);
  }

  private static Path claim(TestScope scope, String outsideTest, String suffix, String user) {
    TestName test = scope.name();
    StringBuilder type = new StringBuilder(test.classes().get(0).getName().replace('$', '.'));
    test.classes().stream().skip(1).forEach(nested -> type.append("." + nested.getSimpleName()));
    Path parent = BuildFolders.root(scope.buildDirectory()).resolve(safe(type.toString()));
    StringBuilder base = new StringBuilder(Objects.requireNonNullElse(test.method(), outsideTest));
    test.invocations().forEach(number -> base.append("-" + number));
    String name = safe(base + suffix);
    Folders folders = scope.run().own("", Folders.class, Folders::new);
    // Overloads, and names that differ only in case, would otherwise empty each other's folder.
    Path path = parent.resolve(name);
    for (int n = 2; !folders.take(path, test.id() + user); n++) {
      path = parent.resolve(name + "_" + n);
    }
    return path;
  }

  private boolean take(Path path, String owner) {
    String key = path.toString().toLowerCase(Locale.ROOT);
    return owners.computeIfAbsent(key, unused -> owner).equals(owner);
  }

  /** The name itself if it is safe; else what is safe of it, and a hash that keeps it distinct. */
  static String safe(String name) {
    String plain = UNSAFE.matcher(name).replaceAll("_");
    if (RESERVED.matcher(plain).matches()) {
      plain = "_" + plain;
    }
    return plain.equals(name) && name.length() <= MAX_LENGTH
        ? name
        : plain.substring(0, Math.min(plain.length(), MAX_LENGTH))
            + "_"
            + Integer.toHexString(name.hashCode());
  }

  /** Deletes what an earlier run left in a folder, unless the store's seed is among it. */
  static void empty(Path folder, Declaration store) {
    if (Files.exists(folder)) {
      StoreBuilder builder = StoreBuilder.copyOf(store.options().builder());
      Path build = store.classScope().buildDirectory();
      builder.seeds(MavenSeeds.resolve(builder.config().seeds(), build));
      OutputDirectory.refuseOverlap(builder.classLoader(store.classLoader()).config(), folder);
      try {
        Disk.real().deleteAll(folder);
      } catch (IOException e) {
        throw Problems.of("Cannot delete %s: %s", folder, e);
      }
    }
  }

  /** Deletes the files of a store that has ended. */
  static void discard(Path folder, Declaration store) {
    if (store.lifetime() == Lifetime.METHOD) {
      Discarded.of(store).add(folder);
    } else {
      Disk.real().discard(folder);
    }
  }

  /** Deletes the files that the latest reset moved aside. */
  static void dropLastReset(Path folder) {
    DataFiles.list(folder).stream()
        .filter(each -> String.valueOf(each.getFileName()).startsWith(FileNames.BEFORE_RESET))
        .max(Comparator.comparing((Path each) -> each.toString().length()).thenComparing(p -> p))
        .ifPresent(Disk.real()::discard);
  }

  /** The last unwanted folder stays until its class ends, so that the next can link to its seed. */
  private static final class Discarded implements TestScope.Owned {
    private @Nullable Path last;

    static Discarded of(Declaration store) {
      return store.classScope().own(store.name(), Discarded.class, Discarded::new);
    }

    synchronized void add(@Nullable Path folder) {
      if (last != null) {
        Disk.real().discard(last);
      }
      last = folder;
    }

    synchronized void spare(Path folder) {
      last = folder.equals(last) ? null : last;
    }

    @Override
    public void end(Outcome outcome) {
      add(null);
    }
  }
}
