package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.internal.tools.capture.Capture;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Reads a running ZooKeeper, or a subtree of it, into a seed. It never writes to that ZooKeeper,
 * and contacts only the addresses that it is given.
 */
@Mojo(name = "capture", requiresProject = false, threadSafe = true)
public final class CaptureMojo extends ZkStoreMojo {
  /** The connect string of the ZooKeeper to read. */
  @Parameter(property = "zkstore.server", required = true)
  private String server;

  /** The seed to write: YAML if it ends in {@code .yaml} or {@code .yml}, else a snapshot. */
  @Parameter(property = "zkstore.seedFile", required = true)
  private File seedFile;

  /** The top of the subtree to read. */
  @Parameter(property = "zkstore.path", defaultValue = "/")
  private String path;

  /** Keeps only these subtrees. */
  @Parameter(property = "zkstore.keep")
  private List<String> keep = List.of();

  /** Leaves these subtrees out. */
  @Parameter(property = "zkstore.drop")
  private List<String> drop = List.of();

  /** Keeps the nodes of these subtrees, without their data. */
  @Parameter(property = "zkstore.blank")
  private List<String> blank = List.of();

  /** Gives every node the open ACL. */
  @Parameter(property = "zkstore.openAcls", defaultValue = "false")
  private boolean openAcls;

  /**
   * A file of digest credentials, one {@code user:password} a line. The environment variable {@code
   * ZKSTORE_DIGEST} may hold the same.
   */
  @Parameter(property = "zkstore.credentialsFile")
  private @Nullable File credentialsFile;

  /** The most requests to send in a second; 0 for no limit. */
  @Parameter(property = "zkstore.rate", defaultValue = "" + Capture.DEFAULT_RATE)
  private int rate;

  /** How long to wait for the server, as in {@code 30s}. */
  @Parameter(property = "zkstore.timeout", defaultValue = Capture.DEFAULT_TIMEOUT)
  private String timeout;

  @Override
  void run() {
    Capture capture = about("server", server, () -> new Capture(server)).progress(getLog()::info);
    about("path", path, () -> capture.path(Arguments.nodePath(path)));
    about("rate", rate, () -> capture.rate(rate));
    keep.forEach(top -> about("keep", top, () -> capture.keep(top)));
    drop.forEach(top -> about("drop", top, () -> capture.drop(top)));
    blank.forEach(top -> about("blank", top, () -> capture.blank(top)));
    about("timeout", timeout, () -> capture.timeout(Durations.parse(timeout)));
    capture
        .openAcls(openAcls)
        .credentialsFrom(credentialsFile == null ? null : resolve(credentialsFile));
    Path seed = resolve(seedFile);
    Capture.Result result = capture.writeTo(seed);
    result.warnings().forEach(getLog()::warn);
    getLog().info("Captured " + result.nodes() + " nodes into " + seed);
  }
}
