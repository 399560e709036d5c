package dev.zkstore.internal.seed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.internal.disk.Forked;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaceTest {
  /** The other JVM has a temporary folder of its own, so a failure here costs no other file. */
  @Test
  void aResourceWithNoNameIsRefusedAndTheTemporaryFolderStays(@TempDir Path temp) throws Exception {
    Path tmpdir = Files.createDirectory(temp.resolve("tmp"));
    Path bystander = Files.writeString(tmpdir.resolve("bystander"), "mine");
    Process process =
        Forked.start(
            List.of("-Djava.io.tmpdir=" + tmpdir, "-XX:TieredStopAtLevel=1"),
            NestedJar.class,
            "/seeds/",
            "");
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).isZero();
    assertThat(tmpdir.toFile().list()).containsExactly("bystander");
    assertThat(bystander).hasContent("mine");
    assertThat(lines)
        .satisfiesExactly(
            folder -> assertThat(folder).contains("classpath:seeds", "It is a folder", "a zip"),
            nameless -> assertThat(nameless).contains("classpath:seeds", "cannot be read"));
  }

  /** Like the loader of a jar within a jar, it gives a folder as an empty stream. */
  static final class NestedJar extends ClassLoader {
    private final String path;

    private NestedJar(String path) {
      super(null);
      this.path = path;
    }

    public static void main(String[] paths) {
      for (String path : paths) {
        try {
          Seeds.load(List.of(Seed.parse("classpath:seeds")), new NestedJar(path));
        } catch (ZkStoreException e) {
          System.out.println(e.getMessage());
        }
      }
    }

    @Override
    @SuppressWarnings("deprecation") // Its successor came with JDK 20.
    protected URL findResource(String name) {
      URLStreamHandler handler =
          new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) {
              return new URLConnection(url) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                  return InputStream.nullInputStream();
                }
              };
            }
          };
      try {
        return new URL("nested", "", -1, path, handler);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
