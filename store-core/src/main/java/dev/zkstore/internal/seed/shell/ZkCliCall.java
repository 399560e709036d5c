package dev.zkstore.internal.seed.shell;

import static dev.zkstore.internal.seed.shell.ShellText.MARK;

import dev.zkstore.internal.seed.nodes.SeedMistake;
import dev.zkstore.internal.seed.script.ZkCli;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.ZkStoreException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of zkCli in a shell script: its server, and the commands that it is given. */
final class ZkCliCall {
  private static final String NAMES =
      "zkCli(\\.sh)?|zookeeper-(client|shell(\\.sh)?)|org\\.apache\\.zookeeper\\.ZooKeeperMain";
  private static final Pattern PROGRAM = Pattern.compile(NAMES, Pattern.CASE_INSENSITIVE);
  private static final Pattern AFTER_PORT = Pattern.compile(":\\d++%");
  private static final Pattern ON_PATH = Pattern.compile("\\s*+\\w++( -[secR]++| -[tv] \\d++)*+ /");
  private static final Set<String> VALUED =
      Set.of("-server", "-timeout", "-client-configuration", "-zk-tls-config-file");
  private static final Set<String> SWITCHES = Set.of("-r", "-waitforconnection");

  private final @Nullable String doubt;
  private final int line;
  private String server = "";
  private final List<ShellText> command;

  /** The doubt says why the call may not be made exactly once. */
  ZkCliCall(List<ShellText> words, @Nullable String doubt) {
    this.doubt = doubt;
    line = words.get(0).line();
    int next = 1;
    if (words.get(0).program().startsWith("zookeeper-shell") && next < words.size()) {
      server = words.get(next++).text();
    }
    while (next < words.size()) {
      String option = words.get(next).plain();
      if (!option.startsWith("-") && !standsForOptions(words, next)) {
        break;
      }
      next++;
      if (VALUED.contains(option) && next < words.size()) {
        String value = words.get(next++).text();
        server = option.equals("-server") ? value : server;
      } else if (option.startsWith("-") && !SWITCHES.contains(option)) {
        throw new SeedMistake(line, refusal(option));
      }
    }
    command = words.subList(next, words.size());
  }

  /** A variable that is empty, or that is not set here and comes before the command. */
  private static boolean standsForOptions(List<ShellText> words, int index) {
    ShellText word = words.get(index);
    String after = index + 1 < words.size() ? words.get(index + 1).text() : "";
    return word.isEmptyVariable()
        || (word.text().startsWith(MARK + '%')
            && (ZkCli.isCommand(after) || VALUED.contains(after)));
  }

  /** Whether the command runs zkCli. Where a variable hides the name, what it is given tells. */
  static boolean isOne(List<ShellText> command, ShellScope.Feed input) {
    String name = command.get(0).program();
    if (!name.isEmpty()) {
      return PROGRAM.matcher(name).matches();
    } else if (command.size() == 1) {
      return input.hasLine(ZkCliCall::isCommandOnPath);
    }
    String given = command.stream().skip(1).map(ShellText::plain).collect(Collectors.joining(" "));
    return given.startsWith("-server ") || isCommandOnPath(given);
  }

  private static boolean isCommandOnPath(String line) {
    return ZkCli.isCommand(line) && ON_PATH.matcher(line).lookingAt();
  }

  private static String refusal(String option) {
    if (VALUED.contains(option)) {
      return option + " needs a value";
    }
    return option.matches("--?(z|zkhost|zk-host|cmd)")
        ? "This is Solr's zkcli, not ZooKeeper's. Seed what it uploads as a folder of files, with"
            + " under=/configs/NAME"
        : "zkCli has no option " + Texts.quote(option);
  }

  static boolean isNamedIn(String text) {
    return PROGRAM.matcher(text).find();
  }

  /** Runs its commands, and returns whether none of them only reads. */
  boolean runOn(ZkCli cli, ShellScope.Feed input) {
    cli.connect(ShellText.unmarked(chroot()));
    if (!command.isEmpty()) {
      List<String> words = command.stream().map(ShellText::text).toList();
      return cli.run(words, command.get(0).line(), this::checkWrite);
    }
    List<ShellText> typed = input.take();
    if (typed == null) {
      throw new SeedMistake(line, "zkCli takes its commands from " + input.otherwise());
    }
    boolean onlyWrites = true;
    for (ShellText each : ShellText.lines(typed)) {
      onlyWrites &= cli.type(each.text(), each.line(), this::checkWrite);
    }
    return onlyWrites;
  }

  private String chroot() {
    int slash = server.indexOf('/');
    return slash < 0 ? ZPaths.ROOT : server.substring(slash);
  }

  private void checkWrite(List<String> words) {
    if (doubt != null) {
      throw undecided(doubt + " decides whether, or how often, this is written");
    } else if (words.stream().anyMatch(word -> word.contains(MARK))) {
      throw undecided("A shell variable, substitution or pattern decides what this writes");
    } else if (chroot().contains(MARK) || AFTER_PORT.matcher(ShellText.unmarked(server)).find()) {
      throw undecided(
          "A shell variable in the server's address decides below which node this goes");
    }
  }

  private static ZkStoreException undecided(String cause) {
    return Problems.of("%s. %s", cause, ShellScript.WAY_OUT);
  }
}
