package dev.zkstore.internal.trace;

import dev.zkstore.fault.Operation;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.Watch;
import dev.zkstore.trace.Step;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A step as it is recorded. Two are made for each request, so it builds nothing until it is asked.
 *
 * @param subject what it is about, which a request shares with its reply
 * @param errorCode 0 for none
 */
public record TraceStep(
    long number,
    Kind kind,
    long time,
    long zxid,
    int client,
    long session,
    Subject subject,
    long request,
    int errorCode)
    implements Step {
  /** An operation on a path, a watch, an event, or just words. */
  public record Subject(
      @Nullable Operation operation,
      String path,
      Watch.@Nullable Kind watch,
      @Nullable Event event,
      List<Subject> parts,
      String detail) {
    public static Subject of(
        @Nullable Operation operation, String path, Watch.@Nullable Kind watch) {
      return new Subject(operation, path, watch, null, List.of(), "");
    }

    public static Subject multi(Operation operation, List<Subject> parts) {
      return new Subject(
          operation, parts.isEmpty() ? "" : parts.get(0).path, null, null, parts, "");
    }

    public static Subject event(Event event, String path) {
      return new Subject(null, path, null, event, List.of(), "");
    }

    public static Subject words(String detail) {
      return new Subject(null, "", null, null, List.of(), detail);
    }

    /** Such as {@code create /a}, or {@code multi [check /a, delete /b]}. */
    @Override
    public String toString() {
      String what = Objects.toString(operation, Objects.toString(event, ""));
      String where = parts.isEmpty() ? path : parts.toString();
      return what.isEmpty() || where.isEmpty() ? what + where : what + " " + where;
    }

    /** Its characters, with a share for each part's own objects. */
    long weight() {
      long weight = (long) path.length() + detail.length();
      for (int i = 0; i < parts.size(); i++) {
        weight += 64 + parts.get(i).weight();
      }
      return weight;
    }
  }

  @Override
  public Optional<Operation> operation() {
    return Optional.ofNullable(subject.operation);
  }

  @Override
  public String path() {
    return subject.path;
  }

  @Override
  public List<Step> parts() {
    return subject.parts.stream()
        .<Step>map(
            part -> new TraceStep(number, kind, time, zxid, client, session, part, request, 0))
        .toList();
  }

  @Override
  public Optional<ErrorCode> error() {
    return errorOf(errorCode);
  }

  /** What a reply's number means. One that has no name is still no success. */
  public static Optional<ErrorCode> errorOf(int code) {
    return code == 0 ? Optional.empty() : Optional.of(ErrorCode.of(code).orElse(ErrorCode.UNKNOWN));
  }

  @Override
  public Optional<Watch.Kind> watch() {
    return Optional.ofNullable(subject.watch);
  }

  @Override
  public Optional<Event> event() {
    return Optional.ofNullable(subject.event);
  }

  @Override
  public String detail() {
    return subject.detail;
  }

  /** Such as {@code client 1 reply getData /a NoNode}. */
  @Override
  public String toString() {
    StringJoiner words = new StringJoiner(" ");
    words.add(client == 0 ? "all clients" : "client " + client).add(lower(kind));
    if (kind == Kind.WATCH || kind == Kind.UNWATCH) {
      words.add(watch().map(TraceStep::lower).orElse("all")).add(path());
    } else if (!subject.toString().isEmpty()) {
      words.add(subject.toString());
    }
    error()
        .ifPresent(
            error ->
                words.add(error == ErrorCode.UNKNOWN ? "error " + errorCode : error.toString()));
    if (!detail().isEmpty()) {
      words.add(kind == Kind.CLOSE ? "by " + detail() : detail());
    }
    return Texts.printable(words.toString());
  }

  private static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
