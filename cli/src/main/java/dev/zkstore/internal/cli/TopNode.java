package dev.zkstore.internal.cli;

import dev.zkstore.internal.text.ZPaths;
import picocli.CommandLine.Parameters;

/** The subtree that a command is about, named after its source. */
final class TopNode {
  @Parameters(
      index = "0+",
      arity = "0..1",
      paramLabel = "PATH",
      converter = NodePath.class,
      description = "The top node. The default is /.")
  String path = ZPaths.ROOT;
}
