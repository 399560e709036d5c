package dev.zkstore.internal.build;

import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.seed.spec.SeedSpec;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * Seeds that are Maven artifacts. Surefire leaves zips off the class path, so the goal {@code
 * prepare} lists those that are dependencies in a file, and a test looks its seeds up there.
 */
public final class MavenSeeds {
  public static final String DEFAULT_CLASSIFIER = "zkstore";

  private static final String FILE = "artifacts.properties";

  private MavenSeeds() {}

  /** The coordinates of a zip that {@code attach} made. */
  public record Coordinates(String group, String artifact, String version, String classifier) {
    /** Reads {@code mvn:GROUP:ARTIFACT:VERSION}, with an optional {@code :CLASSIFIER}. */
    public static Coordinates parse(String location) {
      if (!location.matches("mvn(:\\w[\\w.+-]*){3,4}")) {
        throw Problems.of(
            "%s is not an artifact. Write mvn:GROUP:ARTIFACT:VERSION, and add :CLASSIFIER unless that is %s",
            Texts.quote(location), DEFAULT_CLASSIFIER);
      }
      String[] parts = location.split(":", -1);
      return new Coordinates(
          parts[1], parts[2], parts[3], parts.length == 5 ? parts[4] : DEFAULT_CLASSIFIER);
    }

    @Override
    public String toString() {
      return SeedSpec.MAVEN
          + String.join(":", group, artifact, version)
          + (classifier.equals(DEFAULT_CLASSIFIER) ? "" : ":" + classifier);
    }
  }

  public static boolean isArtifact(String location) {
    return location.startsWith(SeedSpec.MAVEN);
  }

  /** Leaves the module's zip dependencies where {@link #resolve} finds them. */
  public static void publish(Map<Coordinates, Path> zips, Path buildDirectory) {
    Properties list = new Properties();
    zips.forEach((coordinates, zip) -> list.setProperty(coordinates.toString(), zip.toString()));
    OutputFile.at(BuildFolders.root(buildDirectory).resolve(FILE))
        .write(out -> list.store(out, null));
  }

  /** Points each {@code mvn:} seed at its file, and leaves the others as they are. */
  public static List<Seed> resolve(List<Seed> seeds, Path buildDirectory) {
    List<Seed> resolved = new ArrayList<>();
    for (Seed seed : seeds) {
      resolved.add(
          isArtifact(seed.location())
              ? seed.withLocation(lookUp(Coordinates.parse(seed.location()), buildDirectory))
              : seed);
    }
    return resolved;
  }

  private static Path lookUp(Coordinates wanted, Path buildDirectory) {
    Path file = BuildFolders.root(buildDirectory).resolve(FILE);
    Properties list = new Properties();
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        list.load(in);
      } catch (IOException e) {
        throw Problems.of("Cannot read %s: %s", file, e);
      }
    }
    String zip = list.getProperty(wanted.toString());
    if (zip == null) {
      throw Problems.of(
          "The seed %s is not listed in %s%s. Declare it as a test dependency with <type>zip</type> and <classifier>%s</classifier>, and bind the goal prepare of zkstore-maven-plugin",
          wanted,
          file,
          list.isEmpty()
              ? ""
              : ", which has " + Texts.some(list.stringPropertyNames().stream().sorted().toList()),
          wanted.classifier());
    }
    return Path.of(zip);
  }
}
