package dev.zkstore.internal.explore.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.explore.StepKind;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.explore.plan.PlanPoint.Moment;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A step's text: {@code KIND client=N [wait=TIME] (at | at reply to | after) [client=M] OPERATION
 * [PATH] [#K]}.
 */
public final class PlanText {
  private static final int MOST_STEPS = 20;
  private static final String EXAMPLE = "lose-reply client=1 at create /queue/job-* #2";
  private static final String CLIENT = "client=";
  private static final String WAIT = "wait=";
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9/_.:*?@=+,~-]+");
  private static final Pattern QUOTED =
      Pattern.compile("(?s)[\"'\u201c\u2018](.*)[\"'\u201d\u2019]");
  private static final List<String> KINDS =
      Arrays.stream(StepKind.values()).map(String::valueOf).toList();
  private static final List<String> OPERATIONS =
      Stream.concat(
              EnumSet.complementOf(EnumSet.of(Operation.CHECK, Operation.READ, Operation.WRITE))
                  .stream()
                  .map(String::valueOf),
              Stream.of(PlanPoint.EVENT, PlanPoint.RECONNECT, PlanPoint.ANY))
          .toList();

  private final String text;
  private final Deque<String> words;

  private PlanText(String text) {
    this.text = text;
    words =
        new ArrayDeque<>(List.of(text.replaceAll("(?i) (client|wait) ?= ?", " $1=").split(" ")));
  }

  static String format(PlanStep step) {
    PlanPoint point = step.point();
    return step.kind()
        + " "
        + client(step.client())
        + (step.patience().isZero() ? "" : " " + WAIT + Durations.format(step.patience()))
        + switch (point.moment()) {
          case ARRIVAL -> " at ";
          case REPLY -> " at reply to ";
          case REST -> " after ";
        }
        + (point.client() == step.client() ? place(point) : point.toString());
  }

  static String client(int number) {
    return CLIENT + (number == PlanPoint.ALL_CLIENTS ? "all" : String.valueOf(number));
  }

  static String place(PlanPoint point) {
    return point.operation()
        + (point.path().isEmpty() ? "" : " " + encode(point.path()))
        + (point.occurrence() == 1 ? "" : " #" + point.occurrence());
  }

  /**
   * Writes as {@code %XX} whatever a shell, a terminal, Maven or the plan's own form would act on.
   */
  public static String encode(String path) {
    HexFormat percent = HexFormat.of().withPrefix("%").withUpperCase();
    return UNSAFE.matcher(path).replaceAll(run -> percent.formatHex(run.group().getBytes(UTF_8)));
  }

  public static String decode(String path) {
    return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
  }

  static Plan parse(String plan) {
    String spaced = Texts.withoutBom(plan).replaceAll("(?U)\\s+", " ").strip();
    List<String> steps =
        Arrays.stream(QUOTED.matcher(spaced).matches() ? unquoted(spaced) : spaced.split(";"))
            .map(String::strip)
            .filter(step -> !step.isEmpty())
            .toList();
    if (steps.isEmpty() || steps.size() > MOST_STEPS) {
      throw Problems.of(
          "A plan has 1 to %d steps, such as \"%s\", and this one has %d",
          MOST_STEPS, EXAMPLE, steps.size());
    }
    Plan parsed = new Plan(steps.stream().map(step -> new PlanText(step).step()).toList());
    if (parsed.steps().stream().distinct().count() < parsed.size()) {
      throw Problems.of("The plan \"%s\" has a step twice. Write #2 for the second time", parsed);
    }
    return parsed;
  }

  private static String[] unquoted(String plan) {
    return plan.substring(1, plan.length() - 1).split(";");
  }

  private PlanStep step() {
    StepKind kind = List.of(StepKind.values()).get(choose("a kind of step", KINDS));
    int client = client();
    Duration patience = nextStartsWith(WAIT) ? patience(words.remove()) : Duration.ZERO;
    Moment moment =
        choose("the word before the point", List.of("at", "after")) == 0
            ? Moment.ARRIVAL
            : Moment.REST;
    if (moment == Moment.ARRIVAL && take("reply")) {
      choose("the word after reply", List.of("to"));
      moment = Moment.REPLY;
    }
    int pointsClient = nextStartsWith(CLIENT) ? client() : client;
    String operation = OPERATIONS.get(choose("an operation", OPERATIONS));
    String path = words.isEmpty() || nextStartsWith("#") ? "" : path(words.remove());
    int occurrence = nextStartsWith("#") ? number(words.remove(), "#", "an occurrence") : 1;
    if (!words.isEmpty()) {
      throw refusal(
          Texts.quote(words.remove())
              + " follows its end. Put ; between steps, and write a space in a path as %20");
    }
    return checked(
        new PlanStep(
            kind,
            client,
            new PlanPoint(pointsClient, moment, operation, path, occurrence),
            patience));
  }

  private PlanStep checked(PlanStep step) {
    PlanPoint point = step.point();
    StepKind kind = step.kind();
    boolean loses = kind == StepKind.LOSE_REPLY || kind == StepKind.LOSE_REQUEST;
    boolean wide =
        step.client() == PlanPoint.ALL_CLIENTS
            || point.client() == PlanPoint.ALL_CLIENTS
            || point.operation().equals(PlanPoint.ANY);
    require(!wide || kind == StepKind.SLOW, "only slow takes client=all or the operation any");
    require(kind == StepKind.STALL || step.patience().isZero(), "only stall takes wait=");
    require(kind != StepKind.SLOW || point.occurrence() == 1, "slow lasts all run, and takes no #");
    require(
        point.client() == step.client() || kind == StepKind.DISCONNECT || step.endsSession(),
        "only disconnect, expire-session and abandon-session happen at another client's point");
    require(point.isRequest() || point.moment() == Moment.ARRIVAL, "write at " + point.operation());
    require(!loses || point.moment() == Moment.ARRIVAL, "write at, and then the operation");
    require(point.isRequest() || !(loses || kind == StepKind.SLOW), kind + " needs a request");
    require(step.isFault() || point.moment() != Moment.REST, "write at, or at reply to");
    require(
        point.path().isEmpty() || !point.operation().equals(PlanPoint.RECONNECT),
        "a reconnect has no path");
    return step;
  }

  private void require(boolean holds, String problem) {
    if (!holds) {
      throw refusal(problem);
    }
  }

  private int client() {
    if (take(CLIENT + "all")) {
      return PlanPoint.ALL_CLIENTS;
    }
    return number(next("a client"), CLIENT, "a client");
  }

  private int number(String word, String prefix, String what) {
    require(
        word.matches("(?i)" + prefix + "[1-9]\\d{0,8}"),
        "%s is not %s, such as %s2".formatted(Texts.quote(word), what, prefix));
    return Integer.parseInt(word.substring(prefix.length()));
  }

  private Duration patience(String word) {
    try {
      Duration time = Durations.parse(plain(word).substring(WAIT.length()));
      require(
          time.compareTo(PlanStep.MOST_PATIENCE) <= 0,
          "a stall waits " + Durations.format(PlanStep.MOST_PATIENCE) + " at most");
      return time;
    } catch (IllegalArgumentException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }

  private String path(String word) {
    try {
      return Glob.ofPaths(decode(word), this::refusal).toString();
    } catch (IllegalArgumentException e) {
      throw refusal("write a % in a path as %25");
    }
  }

  private int choose(String what, List<String> choices) {
    String word = next(what);
    int index = choices.stream().map(PlanText::plain).toList().indexOf(plain(word));
    if (index < 0) {
      throw refusal(
          "%s is not %s. %s"
              .formatted(
                  Texts.quote(Texts.cut(word, 80)),
                  what,
                  Texts.didYouMean(Texts.cut(word, 80), choices)));
    }
    return index;
  }

  private static String plain(String word) {
    return word.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private String next(String what) {
    require(
        !words.isEmpty(),
        "it ends where " + what + " should be. On a command line, put the plan in double quotes");
    return words.remove();
  }

  private boolean take(String word) {
    return word.equalsIgnoreCase(words.peek()) && words.remove(words.peek());
  }

  private boolean nextStartsWith(String prefix) {
    return !words.isEmpty() && plain(words.element()).startsWith(prefix);
  }

  private ZkStoreException refusal(String problem) {
    return new ZkStoreException(
        "Cannot read the step %s: %s%s A step looks like \"%s\""
            .formatted(
                Texts.quote(Texts.cut(text, 200)),
                problem,
                problem.endsWith("?") ? "" : ".",
                EXAMPLE));
  }
}
