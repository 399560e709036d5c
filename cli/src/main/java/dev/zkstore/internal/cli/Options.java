package dev.zkstore.internal.cli;

import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.tools.inspect.Format;
import dev.zkstore.seed.Seed;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that several commands have, as mixins. */
final class Options {
  private Options() {}

  /** The subtree that a command is about, named after its source. */
  static final class Top {
    @Parameters(
        index = "0+",
        arity = "0..1",
        paramLabel = "PATH",
        converter = Converters.NodePath.class,
        description = "The top node. The default is /.")
    String path = ZPaths.ROOT;
  }

  /** Where in a history to look. */
  static final class At {
    @Option(
        names = "--at",
        paramLabel = "POINT",
        description =
            "As of a zxid (0x1b7) or a time (2026-03-01T12:00:00Z). The default is the latest.")
    Point value = Point.latest();
  }

  /** The two formats that all results have. */
  static final class Form {
    @Option(
        names = "--format",
        paramLabel = "FORMAT",
        converter = Converters.TextOrJson.class,
        description = "text (the default) or jsonl.")
    Format value = Format.TEXT;
  }

  /** What a store starts with. */
  static final class Start {
    @Option(
        names = "--seed",
        paramLabel = "SEED",
        description =
            "What the store starts with. It is never written to. Repeat to lay one over another.")
    List<Seed> seeds = new ArrayList<>();

    @Option(
        names = "--set",
        paramLabel = "KEY=VALUE",
        description = "A setting under ZooKeeper's name for it, such as tickTime=2000. Repeatable.")
    List<String> settings = new ArrayList<>();

    StoreBuilder builder() {
      return new StoreBuilder().seeds(seeds).settings(settings);
    }
  }
}
