package dev.zkstore.internal.seed.script;

import dev.zkstore.internal.seed.nodes.Overlay;
import dev.zkstore.internal.seed.nodes.SeedMistake;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.ZkStoreException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Stands in for zkCli, through one run of it or several. Where zkCli would print an error and go
 * on, this stops, since the tree would not be the one that was meant.
 */
public final class ZkCli {
  private static final List<String> WRITING =
      List.of("create set delete deleteall rmr setAcl setquota delquota addauth".split(" "));
  private static final List<String> READING =
      List.of(
          ("get ls ls2 stat getAcl listquota sync config getEphemerals getAllChildrenNumber whoami"
                  + " version history printwatches addWatch removewatches help")
              .split(" "));
  private static final List<String> ENDING = List.of("quit", "close", "exit");
  private static final List<String> REFUSED = List.of("connect", "reconfig", "redo");
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  /** A shell's {@code set -e}, as against zkCli's {@code set -v 1 /path data}. */
  private static final Pattern SHELL_OPTIONS = Pattern.compile("set\\s+[-+][^/;&#]*+([;&#].*)?");

  private final Overlay tree;
  private final Options options;
  private ScriptWrites session;
  private String end = "";
  private int endLine;
  private int writes;

  /**
   * What the seed's options say.
   *
   * @param keepsSessions whether ephemeral nodes outlive {@code quit}
   */
  public record Options(
      String under, boolean openAcls, boolean keepsSessions, Consumer<String> warnings) {}

  public ZkCli(Overlay tree, Options options) {
    this.tree = tree;
    this.options = options;
    session = new ScriptWrites(tree, options, ZPaths.ROOT);
  }

  /** Whether the line starts as one of zkCli's commands. */
  public static boolean isCommand(String line) {
    String word = firstWord(line);
    return Stream.of(WRITING, READING, ENDING, REFUSED).anyMatch(kind -> kind.contains(word))
        && !SHELL_OPTIONS.matcher(line).matches();
  }

  private static String firstWord(String line) {
    return BLANKS.split(line.strip(), 2)[0];
  }

  /** Begins another run, with no identities. */
  public void connect(String chroot) {
    if (hasEnded() && !options.keepsSessions()) {
      tree.closeOwnSession();
    }
    session = new ScriptWrites(tree, options, chroot);
    end = "";
  }

  /** Runs a file of commands. */
  public void typeAll(String text) {
    int number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      type(lines.next(), ++number, words -> {});
    }
  }

  /** Like {@link #run}, for a line of zkCli's input. */
  public boolean type(String line, int number, Consumer<List<String>> beforeWrite) {
    try {
      return run(
          hasEnded() ? List.of(firstWord(line)) : ScriptLine.words(line), number, beforeWrite);
    } catch (ZkStoreException e) {
      throw SeedMistake.at(number, e);
    }
  }

  /** Runs one command, and returns false if it only reads, so that its success is not known. */
  public boolean run(List<String> words, int line, Consumer<List<String>> beforeWrite) {
    String name = words.isEmpty() ? "help" : words.get(0);
    if (hasEnded() && !(end.equals("close") && REFUSED.contains(name))) {
      passOver(name, line);
    } else if (ENDING.contains(name)) {
      end = name;
      endLine = line;
    } else if (READING.contains(name)) {
      return words.isEmpty();
    } else {
      try {
        beforeWrite.accept(words);
        write(words, line);
      } catch (ZkStoreException e) {
        throw SeedMistake.at(line, e);
      }
    }
    return true;
  }

  private boolean hasEnded() {
    return end.equals("quit") || end.equals("close");
  }

  private void passOver(String name, int line) {
    if (WRITING.contains(name) && endLine > 0) {
      options
          .warnings()
          .accept(
              "line " + line + " is not run, nor any other after " + end + " at line " + endLine);
      endLine = 0;
    } else if (name.equals("quit")) {
      end = name;
    }
  }

  private void write(List<String> words, int line) {
    String name = words.get(0);
    if (REFUSED.contains(name)) {
      throw Problems.of("%s is not a command that a seed can hold. Take it out", name);
    } else if (!WRITING.contains(name)) {
      throw Problems.of(
          "%s is not a command that a seed can hold. %s",
          Texts.quote(Texts.cut(name, 80)),
          Texts.didYouMean(
              Texts.cut(name, 80),
              Stream.of(WRITING, READING, ENDING).flatMap(List::stream).toList()));
    } else if (end.equals("exit")) {
      throw Problems.of(
          "zkCli 3.9 has no exit, and would run this after the one at line %s. Write quit there, or take it out",
          endLine);
    }
    session.run(words, line);
    writes++;
  }

  /** How many commands that write have run. */
  public int writes() {
    return writes;
  }
}
