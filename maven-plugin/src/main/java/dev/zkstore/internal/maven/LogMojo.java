package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.inspect.LogFilter;
import dev.zkstore.internal.tools.inspect.LogPrinter;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Prints the log. For a store of the build, that is all that its clients wrote. */
@Mojo(
    name = "log",
    defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST,
    requiresProject = false,
    threadSafe = true)
public final class LogMojo extends PrintingMojo {
  /** Shows only txns on a path that fits one of these globs, such as {@code /app/**}. */
  @Parameter(property = "zkstore.paths")
  private List<String> paths = List.of();

  /** Shows only these operations, such as {@code create} and {@code setData}. */
  @Parameter(property = "zkstore.ops")
  private List<String> ops = List.of();

  /** Shows only the txns of these sessions. */
  @Parameter(property = "zkstore.sessions")
  private List<String> sessions = List.of();

  /** The first zxid or instant to show. */
  @Parameter(property = "zkstore.from")
  private @Nullable String from;

  /** The last zxid or instant to show. */
  @Parameter(property = "zkstore.to")
  private @Nullable String to;

  @Override
  void inspect(Input input) throws IOException {
    LogFilter filter = new LogFilter(paths, ops, sessions, from, to);
    List<Source> parts = about("source", input, input::parts);
    if (source == null && parts.stream().allMatch(part -> part.logs().isEmpty())) {
      getLog().info("Store " + id + " has no log: no client used it, or its engine is external");
      print(input, List.of(), (format, out) -> {});
    } else {
      print(input, List.of(), (format, out) -> new LogPrinter(input, filter, format, out).print());
    }
  }
}
