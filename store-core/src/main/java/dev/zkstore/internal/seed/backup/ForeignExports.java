package dev.zkstore.internal.seed.backup;

import dev.zkstore.internal.seed.nodes.SeedFiles;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Exports that are no seeds, and that people would otherwise be told something else about. */
public final class ForeignExports {
  private static final Pattern ZKUI_LINE = Pattern.compile("-?/[^\\s=]*+=[^=]*+=");
  private static final String CAPTURE =
      ", and save the nodes with: zkstore capture 127.0.0.1:2181 -o seed.yaml";

  private ForeignExports() {}

  /** What the file is and how to make a seed of it, if it is such an export. */
  public static Optional<ZkStoreException> refusal(Path file) {
    return Optional.ofNullable(SeedFiles.start(file))
        .map(ForeignExports::advice)
        .map(ZkStoreException::new);
  }

  private static @Nullable String advice(String text) {
    String first = SeedFiles.firstLine(text);
    if (first.startsWith("<") && text.contains("<zknode")) {
      return "This is the XML of zktreeutil, which is not read as a seed. Start zkstore serve"
          + " --port 2181, load the file with zktreeutil --zookeeper=127.0.0.1:2181"
          + " --import --xmlfile=FILE"
          + CAPTURE;
    } else if (text.startsWith("#App Config Dashboard") || ZKUI_LINE.matcher(first).lookingAt()) {
      return "These are zkui's lines of /path=name=value, which are not read as a seed. Write each"
          + " as /path/name: 'value' in a YAML file. Or start zkstore serve --port 2181,"
          + " import the file there with zkui"
          + CAPTURE;
    } else if (text.lines().anyMatch(line -> line.startsWith("[zk: "))) {
      return "This is a transcript of zkCli, which is not read as a seed. Keep only the commands,"
          + " without the prompts and the answers";
    }
    return null;
  }
}
