package dev.zkstore.internal.maven.hosting;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.Engine;
import dev.zkstore.internal.build.HostedStore;
import dev.zkstore.internal.config.SettingRefusal;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.seed.Seeds;
import dev.zkstore.model.ZkStoreException;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.net.BindException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A store with all that Maven had to resolve already resolved, so that it starts the same in
 * Maven's JVM and in a detached one. It refers to no Maven class, and holds seeds, faults and the
 * engine in their text forms, so that it can be serialized. Settings can hold passwords, so it
 * never goes to a file.
 *
 * @param classPath where {@code classpath:} seeds are looked for
 * @param settings by their names without {@code zookeeper.}
 */
public record StoreSpec(
    File directory,
    List<String> seeds,
    List<File> classPath,
    int port,
    Map<String, String> settings,
    List<String> faults,
    String engine)
    implements Serializable {

  HostedStore start(@Nullable Path detachedFolder) throws IOException {
    URL[] urls = FileUtils.toURLs(classPath.toArray(File[]::new));
    try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
      StoreBuilder builder = builder().classLoader(loader);
      // On their own, so that a refusal is known to be theirs. The store finds them cached.
      about(
          "seed",
          String.join("</seed><seed>", seeds),
          () -> Seeds.load(builder.config().seeds(), loader));
      try {
        return HostedStore.start(builder, directory.toPath(), detachedFolder);
      } catch (SettingRefusal e) {
        throw Blame.on(e.setting(), settings.get(e.setting()), e);
      } catch (ZkStoreException e) {
        throw e.getCause() instanceof BindException && isTheOnlyAddress()
            ? Blame.on("port", port, e)
            : e;
      }
    }
  }

  StoreBuilder builder() {
    StoreBuilder builder = new StoreBuilder().engine(Engine.parse(engine));
    seeds.forEach(builder::seed);
    settings.forEach(builder::set);
    faults.forEach(builder::fault);
    return about("port", port, () -> builder.port(port));
  }

  /** Whether no setting has a say in where the store listens. */
  private boolean isTheOnlyAddress() {
    return settings.keySet().stream().noneMatch(name -> name.matches("(c|secureC)lientPort.*"));
  }
}
