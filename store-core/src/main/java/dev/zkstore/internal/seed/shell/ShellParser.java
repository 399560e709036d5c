package dev.zkstore.internal.seed.shell;

import dev.zkstore.internal.seed.nodes.SeedMistake;
import dev.zkstore.internal.seed.shell.ShellSyntax.Choice;
import dev.zkstore.internal.seed.shell.ShellSyntax.Definition;
import dev.zkstore.internal.seed.shell.ShellSyntax.Group;
import dev.zkstore.internal.seed.shell.ShellSyntax.Literal;
import dev.zkstore.internal.seed.shell.ShellSyntax.Part;
import dev.zkstore.internal.seed.shell.ShellSyntax.Pipeline;
import dev.zkstore.internal.seed.shell.ShellSyntax.Redirect;
import dev.zkstore.internal.seed.shell.ShellSyntax.Simple;
import dev.zkstore.internal.seed.shell.ShellSyntax.Stage;
import dev.zkstore.internal.seed.shell.ShellSyntax.Statement;
import dev.zkstore.internal.seed.shell.ShellSyntax.Step;
import dev.zkstore.internal.seed.shell.ShellSyntax.Word;
import dev.zkstore.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the grammar that sh and bash share, and bash's tests, arrays and functions. */
final class ShellParser {
  private static final List<String> CLOSERS =
      List.of("then", "elif", "else", "fi", "do", "done", "esac", "}");

  /** Longer ones first. */
  private static final List<String> REDIRECTS =
      List.of("<<<", "<<-", "&>>", "<<", ">>", "&>", "<&", ">&", ">|", "<>", "<", ">");

  /** A here-document, whose lines follow the line that announces it. */
  private record Announced(Redirect redirect, Word delimiter) {}

  private final ShellCursor in;
  private final ShellWords words;
  private final List<Announced> announced = new ArrayList<>();

  ShellParser(ShellCursor in) {
    this.in = in;
    this.words = new ShellWords(in, () -> stepsUpTo(")", "A (", in.line()));
  }

  /** The steps up to the next line end that is inside none of them, or null after the last. */
  @Nullable List<Step> nextLine() {
    skipLines();
    if (in.atEnd()) {
      return null;
    }
    List<Step> steps = new ArrayList<>();
    while (in.peek(0) != '\n') {
      steps.add(step());
    }
    endLine();
    return steps;
  }

  List<Step> all() {
    List<Step> all = new ArrayList<>();
    for (List<Step> line = nextLine(); line != null; line = nextLine()) {
      all.addAll(line);
    }
    return all;
  }

  static List<Word> documentLines(ShellCursor document) {
    ShellWords reader = new ShellParser(document).words;
    List<Word> lines = new ArrayList<>();
    while (!document.atEnd()) {
      lines.add(reader.documentLine());
    }
    return lines;
  }

  private List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    for (skipLines(); !in.atEnd() && !atCloser(); skipLines()) {
      steps.add(step());
    }
    return steps;
  }

  private boolean atCloser() {
    return in.at(")") || in.at(";;") || in.at(";&") || CLOSERS.stream().anyMatch(in::atKeyword);
  }

  private List<Step> stepsUpTo(String closer, String what, int line) {
    List<Step> steps = steps();
    expect(closer, what, line);
    return steps;
  }

  private void expect(String closer, String what, int line) {
    in.requireMore(what, line);
    if (!in.take(closer)) {
      throw unexpected();
    }
  }

  private Step step() {
    List<Pipeline> chain = new ArrayList<>(List.of(pipeline("")));
    while (in.at("&&") || in.at("||")) {
      String joint = in.next(2);
      skipLines();
      chain.add(pipeline(joint));
    }
    boolean background = in.take("&");
    if (!background && !atCloser() && !in.take(";") && in.peek(0) != '\n') {
      throw unexpected();
    }
    in.skipBlanks();
    return new Step(chain, background);
  }

  private Pipeline pipeline(String joint) {
    int line = in.line();
    boolean negated = in.takeKeyword("!");
    List<Stage> stages = new ArrayList<>(List.of(stage()));
    while (!in.at("||") && (in.take("|&") || in.take("|"))) {
      skipLines();
      stages.add(stage());
    }
    return new Pipeline(joint, negated, stages, line);
  }

  private Stage stage() {
    in.skipBlanks();
    if (atCloser()) {
      throw unexpected();
    }
    in.enter();
    int line = in.line();
    Statement statement = compound(line);
    List<Word> found = new ArrayList<>();
    List<Redirect> redirects = new ArrayList<>();
    while (true) {
      in.skipBlanks();
      if (!redirect(redirects)) {
        Word word = statement == null ? words.word() : null;
        if (word == null) {
          break;
        }
        found.add(word);
      }
    }
    if (statement == null && found.size() == 1 && in.at("(")) {
      statement = definition(found.get(0));
    } else if (statement == null && found.isEmpty() && redirects.isEmpty()) {
      throw unexpected();
    }
    in.leave();
    return new Stage(statement == null ? new Simple(found) : statement, redirects, line);
  }

  private @Nullable Statement compound(int line) {
    Part sum = words.arithmetic();
    if (sum != null) {
      return test(List.of(new Word(List.of(sum), "", line)));
    } else if (in.take("(")) {
      return new Group(stepsUpTo(")", "A (", line), true);
    } else if (in.takeKeyword("{")) {
      return new Group(stepsUpTo("}", "A {", line), false);
    } else if (in.takeKeyword("[[")) {
      return test(wordsUpTo("]]", "A [[", line));
    } else if (in.takeKeyword("if")) {
      List<Step> head = stepsUpTo("then", "An if", line);
      List<Step> body = steps();
      while (in.take("elif") || in.take("then") || in.take("else")) {
        body.addAll(steps());
      }
      expect("fi", "An if", line);
      return new Choice("if", head, body);
    } else if (in.takeKeyword("while") || in.takeKeyword("until")) {
      List<Step> body = stepsUpTo("do", "A loop", line);
      body.addAll(stepsUpTo("done", "A loop", line));
      return new Choice("loop", List.of(), body);
    } else if (in.takeKeyword("for") || in.takeKeyword("select")) {
      List<Step> head = once(wordsUpTo("do", "A loop", line), line);
      return new Choice("loop", head, stepsUpTo("done", "A loop", line));
    } else if (in.takeKeyword("case")) {
      return branches(line);
    } else if (in.takeKeyword("function")) {
      return definition(requiredWord());
    }
    return null;
  }

  private Choice branches(int line) {
    List<Step> head = once(wordsUpTo("in", "A case", line), line);
    List<Step> body = new ArrayList<>();
    for (skipLines(); !in.takeKeyword("esac"); skipLines()) {
      body.addAll(once(wordsUpTo(")", "A case", line), line));
      body.addAll(steps());
      if (!in.take(";;&") && !in.take(";;") && !in.take(";&") && !in.atKeyword("esac")) {
        expect(";;", "A case", line);
      }
    }
    return new Choice("case", head, body);
  }

  private Definition definition(Word name) {
    in.skipBlanks();
    if (in.take("(")) {
      in.skipBlanks();
      expect(")", "A (", name.line());
    }
    skipLines();
    return new Definition(name.source(), stage());
  }

  /** The words of a test, a pattern or a loop's head, without the operators between them. */
  private List<Word> wordsUpTo(String closer, String what, int line) {
    List<Word> found = new ArrayList<>();
    for (skipLines(); !(closer.equals(")") ? in.take(")") : in.takeKeyword(closer)); skipLines()) {
      in.requireMore(what, line);
      Word word = words.word();
      if (word == null) {
        in.next();
      } else {
        found.add(word);
      }
    }
    return found;
  }

  /** Words that are only looked at. They can still hold calls, in {@code $(...)}. */
  private static Simple test(List<Word> operands) {
    List<Word> all = new ArrayList<>(List.of(new Word(List.of(new Literal("test")), "test", 0)));
    all.addAll(operands);
    return new Simple(all);
  }

  private static List<Step> once(List<Word> operands, int line) {
    List<Stage> stages = List.of(new Stage(test(operands), List.of(), line));
    return List.of(new Step(List.of(new Pipeline("", false, stages, line)), false));
  }

  private boolean redirect(List<Redirect> redirects) {
    boolean numbered = Character.isDigit(in.peek(0)) && "<>".indexOf(in.peek(1)) >= 0;
    String descriptor = numbered ? in.next(1) : "";
    for (String operator : REDIRECTS) {
      if (!in.at("<(") && !in.at(">(") && in.take(operator)) {
        Redirect redirect = new Redirect(descriptor, operator, new ArrayList<>());
        if (operator.equals("<<") || operator.equals("<<-")) {
          announced.add(new Announced(redirect, requiredWord()));
        } else {
          redirect.words().add(requiredWord());
        }
        redirects.add(redirect);
        return true;
      }
    }
    return false;
  }

  private Word requiredWord() {
    in.skipBlanks();
    Word word = words.word();
    if (word == null) {
      throw unexpected();
    }
    return word;
  }

  private void skipLines() {
    for (in.skipBlanks(); in.at("\n"); in.skipBlanks()) {
      endLine();
    }
  }

  private void endLine() {
    in.next();
    announced.forEach(this::readDocument);
    announced.clear();
  }

  private void readDocument(Announced document) {
    String written = document.delimiter().source();
    String delimiter = written.replaceAll("['\"\\\\]", "");
    String what = "The here-document up to " + Texts.quote(delimiter) + " at the start of a line";
    boolean dropsTabs = document.redirect().operator().equals("<<-");
    int first = in.line();
    List<String> lines = new ArrayList<>();
    while (true) {
      in.requireMore(what, document.delimiter().line());
      while (dropsTabs && in.at("\t")) {
        in.next();
      }
      String line = in.restOfLine();
      if (line.equals(delimiter)) {
        break;
      }
      lines.add(line);
    }
    List<Word> content = document.redirect().words();
    if (delimiter.equals(written)) {
      content.addAll(documentLines(in.inside(String.join("\n", lines) + "\n", first)));
    } else {
      lines.forEach(
          line -> content.add(new Word(List.of(new Literal(line)), "", first + content.size())));
    }
  }

  private SeedMistake unexpected() {
    int line = in.line();
    String rest = ShellText.unmarked(in.restOfLine());
    return new SeedMistake(
        line,
        "A shell does not expect %s"
            .formatted(
                rest.isEmpty()
                    ? "the line to end here"
                    : Texts.quote(rest.substring(0, Math.min(rest.length(), 20))) + " here"));
  }
}
