package dev.zkstore.internal.seed;

import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.FileMarks;
import dev.zkstore.internal.seed.cache.Inputs;
import dev.zkstore.internal.seed.spec.SeedSpec;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a location leads: a file, an entry of a jar, or a resource that only a URL can read.
 *
 * @param file the file or folder on disk that holds it
 * @param checksum of what the URL gives, which has no other sign of a change
 */
record Place(@Nullable Path file, @Nullable String entry, @Nullable URL url, long checksum) {

  static Place find(String location, ClassLoader loader) {
    if (location.startsWith(SeedSpec.MAVEN)) {
      throw new ZkStoreException(
          "Only Maven can resolve these coordinates. Name the seed in zkstore-maven-plugin, or in @EmbeddedZkStore under Maven. Anywhere else, give the path of the zip");
    } else if (!location.startsWith(SeedSpec.CLASSPATH)) {
      return new Place(SeedSpec.file(location).toAbsolutePath(), null, null, 0);
    }
    String name = location.substring(SeedSpec.CLASSPATH.length()).strip().replace('\\', '/');
    name = name.startsWith("/") ? name.substring(1) : name;
    URL url = name.isEmpty() ? null : loader.getResource(name);
    if (url == null) {
      throw Problems.of(
          "There is no resource %s on the class path. Give its name from the root, as below src/test/resources",
          Texts.quote(name));
    }
    try {
      return of(url);
    } catch (IOException | URISyntaxException e) {
      throw Problems.of("Cannot open %s: %s", url, e);
    }
  }

  private static Place of(URL url) throws IOException, URISyntaxException {
    if (url.getProtocol().equals("file")) {
      return new Place(Path.of(url.toURI()), null, null, 0);
    } else if (url.openConnection() instanceof JarURLConnection jar
        && jar.getJarFileURL().getProtocol().equals("file")
        && !jar.getEntryName().contains("!/")) {
      return new Place(Path.of(jar.getJarFileURL().toURI()), jar.getEntryName(), null, 0);
    } else if (url.getPath().endsWith("/")) {
      throw new ZkStoreException(
          "It is a folder, and its class loader cannot list one. Name a zip of it, or a file in it");
    }
    return new Place(null, null, url, FileMarks.checksum(url.openStream()));
  }

  void noteIn(Inputs inputs) {
    if (file != null) {
      inputs.accept(file);
    }
  }

  /** Says which place this is, whatever the working directory or class loader. */
  @Override
  public String toString() {
    return file == null
        ? url + "#" + checksum
        : entry == null ? file.toString() : file + "!/" + entry;
  }

  Open open() throws IOException {
    if (file != null && !Files.exists(file)) {
      throw Problems.of("There is no file or folder %s", Texts.quote(file.toString()));
    }
    return new Open(file == null || entry == null ? null : FileSystems.newFileSystem(file));
  }

  /** The place while it can be read through paths. */
  final class Open implements Closeable {
    private final @Nullable FileSystem jar;
    private @Nullable Path scratch;
    private @Nullable Path copy;

    private Open(@Nullable FileSystem jar) {
      this.jar = jar;
    }

    /** Perhaps inside a jar. */
    Path path() throws IOException {
      return jar != null ? jar.getPath("/", entry) : onDisk();
    }

    /** On the default file system: a temporary copy, under the same name, if need be. */
    Path onDisk() throws IOException {
      if (file != null && jar == null) {
        return file;
      } else if (copy == null) {
        scratch = Files.createTempDirectory("zkstore-seed");
        copy =
            scratch.resolve(FilenameUtils.getName(url == null ? path().toString() : url.getPath()));
        if (url == null) {
          copyAll(path(), copy);
        } else {
          try (InputStream in = url.openStream()) {
            Files.copy(in, copy);
          }
        }
      }
      return copy;
    }

    private static void copyAll(Path from, Path to) throws IOException {
      try (Stream<Path> files = Files.walk(from)) {
        for (Path source : files.toList()) {
          Path target = to.resolve(from.relativize(source).toString()).normalize();
          if (!target.startsWith(to.normalize())) {
            throw new IOException("the entry " + source + " leads out of its folder");
          }
          Files.copy(source, target);
        }
      }
    }

    boolean isCopy(Path other) {
      return scratch != null && other.startsWith(scratch);
    }

    /** A message about the copy, with the name that the user knows in its place. */
    String renamed(String message, String location) {
      return copy == null ? message : message.replace(copy.toString(), location);
    }

    @Override
    public void close() throws IOException {
      try (jar) {
        if (scratch != null) {
          Disk.real().discard(scratch);
        }
      }
    }
  }
}
