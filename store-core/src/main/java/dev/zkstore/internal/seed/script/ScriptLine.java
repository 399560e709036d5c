package dev.zkstore.internal.seed.script;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One command of a zkCli script: its flags, and the words that are not flags. */
final class ScriptLine {
  private static final Pattern WORD = Pattern.compile("(?s)([\"'])(.*?)\\1|\\S+");

  private final Map<Character, String> flags = new HashMap<>();
  private final List<String> arguments = new ArrayList<>();
  private final String usage;

  /**
   * Sorts the words after the command's name.
   *
   * @param switches the letters of the flags that stand alone
   * @param valued the letters of those that take a value
   */
  ScriptLine(List<String> words, String switches, String valued, String usage) {
    this.usage = usage;
    boolean flagsEnded = false;
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      boolean anyVersion = word.equals("-1") && isVersionNext(words.get(0));
      if (flagsEnded || anyVersion || word.length() < 2 || word.charAt(0) != '-') {
        arguments.add(word);
      } else if (word.equals("--")) {
        flagsEnded = true;
      } else {
        int at = 1;
        while (at < word.length() && switches.indexOf(word.charAt(at)) >= 0) {
          flags.put(word.charAt(at++), "");
        }
        if (at == word.length()) {
          continue;
        } else if (valued.indexOf(word.charAt(at)) < 0) {
          throw misuse(Texts.quote(word) + " is not a flag. Put -- before data that starts with -");
        }
        String attached = word.substring(word.startsWith("=", at + 1) ? at + 2 : at + 1);
        if (attached.isEmpty() && i + 1 == words.size()) {
          throw misuse(Texts.quote(word) + " needs a value");
        }
        flags.putIfAbsent(word.charAt(at), attached.isEmpty() ? words.get(++i) : attached);
      }
    }
  }

  private boolean isVersionNext(String command) {
    return command.equals("delete")
        ? arguments.size() == 1
        : command.matches("set|setAcl") && arguments.size() == 2;
  }

  /**
   * Splits a line as zkCli does: a quote counts only at the start of a word, runs to the next quote
   * of its kind, and there are no escapes. A {@code #} with a blank on each side starts a comment.
   */
  static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(line); word.find(); ) {
      char first = line.charAt(word.start());
      boolean quoted = word.group(1) != null;
      if (first == '#' && (words.isEmpty() || line.startsWith(" ", word.start() + 1))) {
        break;
      } else if (!quoted && (first == '"' || first == '\'')) {
        throw new ZkStoreException("A quote is not closed. In zkCli, data cannot span lines");
      }
      words.add(word.group(quoted ? 2 : 0));
    }
    return words;
  }

  /** zkCli passes over extra words, and so cuts data short at a space without saying so. */
  List<String> arguments(int least, int most) {
    if (arguments.size() < least) {
      throw misuse("There are too few words");
    } else if (arguments.size() > most) {
      throw tooMany(most);
    }
    return arguments;
  }

  private ZkStoreException tooMany(int index) {
    return misuse(
        Texts.quote(arguments.get(index))
            + " is one word too many. Put data with spaces in quotes, which have no escapes");
  }

  /** The version at this place, as ZooKeeper 3.4 has it, or else -1. */
  long versionAt(int index) {
    if (arguments.size() <= index) {
      return -1;
    } else if (has('v') || !arguments.get(index).matches("-?[0-9]+")) {
      throw tooMany(index);
    }
    return number(arguments.get(index));
  }

  boolean has(char flag) {
    return flags.containsKey(flag);
  }

  long number(char flag, long otherwise) {
    String value = flags.get(flag);
    return value == null ? otherwise : number(value);
  }

  long number(String word) {
    try {
      return Long.parseLong(word);
    } catch (NumberFormatException e) {
      throw misuse(Texts.quote(word) + " is not a whole number");
    }
  }

  ZkStoreException misuse(String problem) {
    return new ZkStoreException(problem + ". The form is: " + usage);
  }
}
