package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.internal.tools.Input;
import dev.zkstore.internal.tools.report.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes one HTML page that shows the log, the faults that fired, and the tree at any zxid. */
@Mojo(
    name = "report",
    defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST,
    requiresProject = false,
    threadSafe = true)
public final class ReportMojo extends InspectingMojo {
  /** The page to write. The default is {@code target/zkstore/ID/report.html}. */
  @Parameter(property = "zkstore.reportFile")
  private @Nullable File reportFile;

  @Override
  void inspect(Input input) throws IOException {
    Path source = input.path();
    String title = source.equals(detached().live()) ? id : String.valueOf(source.getFileName());
    Path page = reportFile != null ? resolve(reportFile) : directory().resolve("report.html");
    about("source", input, input::history);
    Report.write(input, title, output("reportFile", page, input, List.of()));
    getLog().info("Wrote " + page);
  }
}
