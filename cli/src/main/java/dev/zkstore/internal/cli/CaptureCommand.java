package dev.zkstore.internal.cli;

import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.capture.Capture;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "capture",
    description = "Reads a running ZooKeeper into a seed. It only reads.",
    footer = {
      "",
      "Example:",
      "  zkstore capture 127.0.0.1:2181 /app --blank /app/secrets -o app.yaml"
    })
final class CaptureCommand extends BaseCommand {
  @Parameters(
      index = "0",
      paramLabel = "CONNECT_STRING",
      description = "The servers, as host:port,host:port. No other address is contacted.")
  String connectString;

  @Mixin Options.Top top;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "YAML if the name ends in .yaml or .yml, otherwise a snapshot.")
  Path output;

  @Option(
      names = "--keep",
      paramLabel = "PATH",
      converter = Converters.NodePath.class,
      description = "Keep only this subtree. Repeatable.")
  List<String> keep = new ArrayList<>();

  @Option(
      names = "--drop",
      paramLabel = "PATH",
      converter = Converters.NodePath.class,
      description = "Leave this subtree out. Repeatable.")
  List<String> drop = new ArrayList<>();

  @Option(
      names = "--blank",
      paramLabel = "PATH",
      converter = Converters.NodePath.class,
      description = "Empty the data in this subtree. Repeatable.")
  List<String> blank = new ArrayList<>();

  @Option(names = "--open-acls", description = "Give every node the ACL world:anyone:cdrwa.")
  boolean openAcls;

  @Option(
      names = "--credentials",
      paramLabel = "FILE",
      description =
          "Digest credentials, a user:password on each line. The variable "
              + Capture.CREDENTIALS_VARIABLE
              + " can hold the same.")
  @Nullable Path credentials;

  @Option(
      names = "--rate",
      paramLabel = "N",
      converter = Converters.Count.class,
      description =
          "At most N requests a second, or 0 for no limit. The default is ${DEFAULT-VALUE}.")
  int rate = Capture.DEFAULT_RATE;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "How long to wait for a server, such as 10s.")
  Duration timeout = Durations.parse(Capture.DEFAULT_TIMEOUT);

  @Override
  void run(Terminal terminal) throws IOException {
    Capture.Result result = fromOptions(this::capture).progress(terminal::progress).writeTo(output);
    result.warnings().forEach(terminal::warn);
    terminal.result("Wrote " + Texts.count(result.nodes(), "node") + " to " + output);
  }

  private Capture capture() {
    Capture capture = new Capture(connectString).path(top.path).rate(rate).timeout(timeout);
    keep.forEach(capture::keep);
    drop.forEach(capture::drop);
    blank.forEach(capture::blank);
    return capture.openAcls(openAcls).credentialsFrom(credentials);
  }
}
