package dev.zkstore.internal.fault;

import dev.zkstore.fault.Action;
import dev.zkstore.fault.Fault;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text form of a rule: an action, then {@code key=value} words. A value may be in quotes. */
public final class FaultText {
  private static final List<String> KEYS =
      List.of(
          "op", "path", "session", "after", "times", "probability", "seed", "then", "error", "by");
  private static final List<String> ACTIONS =
      Stream.concat(
              Stream.of("lose-reply", "lose-request", "fail", "delay", "hold"),
              Arrays.stream(Action.Event.values()).map(FaultText::word))
          .toList();

  /** A word, perhaps with a value that is bare or in quotes, where a doubled quote is a quote. */
  private static final Pattern WORD =
      Pattern.compile(
          "\\G[\\h\\v]*+([^\\h\\v=]++)(?:\\h*+=\\h*+(?:\"((?:[^\"]++|\"\")*+)\"|'([^']*+)'|([^\\h\\v\"'][^\\h\\v]*+)))?+(?:[\\h\\v]++|$)");

  private FaultText() {}

  public static Fault parse(String text) {
    try {
      Fault fault = read(Texts.withoutBom(text));
      FaultChecks.check(fault);
      return fault;
    } catch (IllegalArgumentException e) {
      throw new ZkStoreException(
          "Bad fault " + Texts.quote(text.strip()) + ": " + e.getMessage(), e);
    }
  }

  private static Fault read(String text) {
    Matcher words = WORD.matcher(text);
    if (!words.find() || value(words) != null) {
      throw new IllegalArgumentException("it must start with one of " + String.join(", ", ACTIONS));
    }
    String name = choose("fault", words.group(1), ACTIONS, String::valueOf);
    Map<String, String> options = new LinkedHashMap<>();
    while (words.end() < text.length()) {
      String rest = text.substring(words.end());
      String value = words.find() ? value(words) : null;
      if (value == null) {
        throw new IllegalArgumentException(
            "expected key=value at %s. The keys are %s; put a value with spaces in quotes"
                .formatted(Texts.quote(rest), String.join(", ", KEYS)));
      }
      String key = choose("key", words.group(1), KEYS, String::valueOf);
      if (options.put(key, value) != null) {
        throw new IllegalArgumentException(
            key + " is given twice. Separate several ops or events with commas");
      }
    }
    Fault fault = Fault.of(action(name, options));
    for (Map.Entry<String, String> option : options.entrySet()) {
      fault = with(fault, option.getKey(), option.getValue(), options);
    }
    return fault;
  }

  private static @Nullable String value(Matcher word) {
    return word.group(2) != null
        ? word.group(2).replace("\"\"", "\"")
        : word.group(3) != null ? word.group(3) : word.group(4);
  }

  private static Action action(String name, Map<String, String> options) {
    return switch (name) {
      case "lose-reply" -> new Action.LoseReply();
      case "lose-request" -> new Action.LoseRequest();
      case "hold" -> new Action.Hold();
      case "fail" ->
          new Action.Fail(error(take(options, "error", "fail needs an error, as in error=NoAuth")));
      case "delay" ->
          new Action.Delay(
              Durations.parse(take(options, "by", "delay needs a time, as in by=250ms")));
      default -> event(name);
    };
  }

  private static Fault with(Fault fault, String key, String value, Map<String, String> options) {
    try {
      return switch (key) {
        case "op" -> {
          Operation[] ops =
              Arrays.stream(value.split(",", -1))
                  .map(op -> choose("op", op, List.of(Operation.values()), String::valueOf))
                  .toArray(Operation[]::new);
          yield fault.op(ops[0], ops);
        }
        case "path" -> fault.path(value);
        case "session" -> fault.session(Texts.parseId(value));
        case "after" -> fault.after(Integer.parseInt(value));
        case "times" -> fault.times(Integer.parseInt(value));
        case "probability" -> fault.probability(Double.parseDouble(value), fault.randomSeed());
        case "seed" -> {
          if (!options.containsKey("probability")) {
            throw new IllegalArgumentException("seed goes with probability");
          }
          yield fault.probability(fault.probability(), Long.parseLong(value));
        }
        case "then" -> {
          Fault chained = fault;
          for (String event : value.split(",", -1)) {
            chained = chained.then(event(event));
          }
          yield chained;
        }
        default ->
            throw new IllegalArgumentException(
                key + " goes with " + (key.equals("by") ? "delay" : "fail") + " only");
      };
    } catch (NumberFormatException e) {
      String example =
          key.equals("session") ? "0x100a3f2b0000" : key.equals("probability") ? "0.25" : "2";
      throw new IllegalArgumentException(
          key + " needs a number such as " + example + ", not " + Texts.quote(value), e);
    }
  }

  private static String take(Map<String, String> options, String key, String ifAbsent) {
    String value = options.remove(key);
    if (value == null) {
      throw new IllegalArgumentException(ifAbsent);
    }
    return value;
  }

  private static ErrorCode error(String text) {
    for (ErrorCode error : ErrorCode.values()) {
      if (text.equals(Integer.toString(error.code()))) {
        return error;
      }
    }
    if (plain(text).equals("connectionloss")) {
      throw new IllegalArgumentException(
          "no server sends ConnectionLoss. Use lose-reply or lose-request");
    }
    return choose("error", text, List.of(ErrorCode.values()), String::valueOf);
  }

  private static Action.Event event(String text) {
    return choose("event", text, List.of(Action.Event.values()), FaultText::word);
  }

  private static <T> T choose(
      String what, String text, List<T> choices, Function<T, String> spelling) {
    for (T choice : choices) {
      if (plain(spelling.apply(choice)).equals(plain(text))) {
        return choice;
      }
    }
    List<String> words = choices.stream().map(spelling).toList();
    throw new IllegalArgumentException(
        "unknown %s %s. %s The choices are %s"
            .formatted(
                what, Texts.quote(text), Texts.didYouMean(text, words), String.join(", ", words)));
  }

  /** So that powerLoss, power-loss and POWER_LOSS are one word. */
  private static String plain(String word) {
    return word.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
  }

  public static String format(Fault fault) {
    List<String> words = new ArrayList<>();
    List<Action> actions = fault.actions();
    words.add(word(actions.get(0)));
    if (!fault.ops().isEmpty()) {
      words.add("op=" + fault.ops().stream().map(String::valueOf).collect(Collectors.joining(",")));
    }
    fault.path().ifPresent(path -> words.add("path=" + quoted(path)));
    fault.session().ifPresent(session -> words.add("session=" + Texts.hex(session)));
    if (fault.after() != 0) {
      words.add("after=" + fault.after());
    }
    fault.times().ifPresent(times -> words.add("times=" + times));
    if (fault.probability() != 1) {
      words.add("probability=" + fault.probability() + " seed=" + fault.randomSeed());
    }
    if (actions.size() > 1) {
      words.add(
          "then=" + actions.stream().skip(1).map(FaultText::word).collect(Collectors.joining(",")));
    }
    return String.join(" ", words);
  }

  /** An action as a rule's text starts. */
  public static String word(Action action) {
    if (action instanceof Action.Event event) {
      return event.name().toLowerCase(Locale.ROOT).replace('_', '-');
    } else if (action instanceof Action.Fail fail) {
      return "fail error=" + fail.error();
    } else if (action instanceof Action.Delay delay) {
      return "delay by=" + Durations.format(delay.by());
    }
    return action instanceof Action.LoseReply
        ? "lose-reply"
        : action instanceof Action.Hold ? "hold" : "lose-request";
  }

  private static String quoted(String value) {
    return value.matches("[^\\h\\v\"']+") ? value : '"' + value.replace("\"", "\"\"") + '"';
  }
}
