package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.build.MavenSeeds;
import dev.zkstore.internal.build.MavenSeeds.Coordinates;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.engine.remote.RemoteStore;
import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that reads files: the user's, or those of one of the build's stores. */
abstract class InspectingMojo extends StoreMojo {
  /**
   * What to read: a data directory, a snapshot or log, an archive, or {@code
   * mvn:GROUP:ARTIFACT:VERSION[:CLASSIFIER]}; for a tree, also a text seed. The default is the
   * files of the store with this id.
   */
  @Parameter(property = "zkstore.source")
  @Nullable String source;

  /** The {@code dataLogDir}, if the logs are not in the source. */
  @Parameter(property = "zkstore.logs")
  private @Nullable File logs;

  @Inject private Repositories repositories;

  abstract void inspect(Input input) throws IOException;

  @Override
  final void run() throws IOException {
    Path path = source != null ? locate("source", source) : files().orElseThrow(this::neverRan);
    Path logFolder = logs == null ? null : resolve(logs);
    try (Input input = about("logs", logs, () -> new Input(path, logFolder, messages()))) {
      inspect(input);
    }
  }

  private ZkStoreException neverRan() {
    return Blame.on(
        "id", id, "no such store has run. Start it first, or name other files in <source>");
  }

  final Path locate(String parameter, String location) {
    return MavenSeeds.isArtifact(location)
        ? about(parameter, location, () -> repositories.zip(Coordinates.parse(location), getLog()))
        : about(parameter, location, () -> baseDirectory().resolve(location).normalize());
  }

  /** A file to be made from the source, and from what else the goal reads. */
  static OutputFile output(String parameter, Path file, Input input, List<Path> alsoRead) {
    if (Files.isRegularFile(file) && Source.looksLikeZooKeeperData(file)) {
      throw Blame.on(parameter, file, "that would replace a source. Name another file");
    }
    List<Path> inputs = about("source", input, input::inputs);
    return about(parameter, file, () -> OutputFile.at(file).from(inputs).from(alsoRead));
  }

  /** The source's tree. A running store is asked, which works on every engine. */
  final Tree tree(Input input, String parameter, @Nullable String at) throws IOException {
    if (source == null && logs == null && at == null) {
      try (RemoteStore running = findRunning().orElse(null)) {
        if (running != null) {
          return running.tree();
        }
      }
    }
    Point point = point(parameter, at);
    return about("source", input, () -> input.tree(point));
  }

  static Point point(String parameter, @Nullable String text) {
    return text == null ? Point.latest() : about(parameter, text, () -> Point.parse(text));
  }
}
