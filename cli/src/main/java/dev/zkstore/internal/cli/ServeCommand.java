package dev.zkstore.internal.cli;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.engine.StartingRules;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.OnExit;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    description = "Runs a store until Ctrl-C, and prints its connect string.",
    footer = {
      "",
      "Example:",
      "  zkstore serve --port 2181 --seed app.yaml --fault 'lose-reply op=create times=1'"
    })
final class ServeCommand extends BaseCommand {
  @Parameters(arity = "0..1", paramLabel = "SOURCE", description = "The first seed.")
  @Nullable Seed source;

  @Option(names = "--port", paramLabel = "PORT", description = "The default, 0, takes a free one.")
  int port;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description =
          "Keep the files here, and reopen it if it holds data. Otherwise nothing is kept.")
  @Nullable Path dataDir;

  @Mixin Options.Start start;

  @Option(names = "--fault", paramLabel = "RULE", description = "A fault rule. Repeatable.")
  List<Fault> faults = new ArrayList<>();

  @Override
  void run(Terminal terminal) throws IOException {
    ZkStore store = fromOptions(this::builder).start();
    StartingRules rules = new StartingRules(store, faults);
    OnExit hook = new OnExit(() -> Runtime.getRuntime().halt(stop(store, rules, terminal)));
    try {
      terminal.result(store.connectString());
      terminal.out.flush();
      terminal.say("Serving " + Texts.count(store.tree().size(), "node") + ". Ctrl-C stops.");
      // Nothing reaches this zxid, so the wait ends only when the store fails or is closed.
      store.awaitZxid(Long.MAX_VALUE, ChronoUnit.FOREVER.getDuration());
    } catch (ZkStoreException | IOException e) {
      // If a signal came first, the hook closed the store, and has the last word.
      if (hook.cancel()) {
        store.close();
        throw e;
      }
    }
  }

  private ZkStore.Builder builder() {
    if (source != null) {
      start.seeds.add(0, source);
    }
    ZkStore.Builder builder = start.builder().port(port);
    if (dataDir != null) {
      builder.dataDir(dataDir);
    }
    faults.forEach(builder::fault);
    return builder;
  }

  /** Gives the exit code, since the JVM would report a signal as a failure. */
  private static int stop(ZkStore store, StartingRules rules, Terminal terminal) {
    try {
      store.close();
      rules.warnings().forEach(terminal::warn);
      terminal.say("Stopped.");
      return Main.OK;
    } catch (ZkStoreException e) {
      terminal.error(String.valueOf(e.getMessage()));
      return Main.FAILED;
    }
  }
}
