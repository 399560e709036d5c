package dev.zkstore.assertj;

import dev.zkstore.History;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Data;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import dev.zkstore.model.Write;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on the writes that were applied, in order. A write is given as its type and a glob:
 * {@code create}, {@code setData}, {@code setACL} or {@code delete}, as in {@code "create
 * /locks/*lock-*"}. In a glob, {@code *} is any text within a segment and {@code **} any text at
 * all. The end of a session removes its nodes without a {@code delete}.
 */
public final class WritesAssert extends AbstractZkAssert<WritesAssert, List<Write>> {
  WritesAssert(List<Write> writes, @Nullable History history) {
    super(writes, WritesAssert.class, history);
  }

  /** Goes on with only the writes whose path fits this glob. */
  public WritesAssert to(String glob) {
    Glob paths = WritePattern.glob(glob);
    return only(write -> paths.matches(write.path()));
  }

  /** Goes on with only the writes of this session. */
  public WritesAssert by(long session) {
    return only(write -> write.session() == session);
  }

  /** Goes on with only the writes after this zxid, such as that of the tree after set-up. */
  public WritesAssert after(long zxid) {
    return only(write -> write.zxid() > zxid);
  }

  private WritesAssert only(Predicate<Write> filter) {
    return narrow(new WritesAssert(select(filter), history));
  }

  /** Asserts that there are these writes in this order, and no others. */
  public WritesAssert containsExactly(String... writes) {
    List<WritePattern> patterns = parse(Arrays.stream(writes));
    int same = 0;
    while (same < Math.min(patterns.size(), actual.size())
        && patterns.get(same).test(actual.get(same))) {
      same++;
    }
    if (same < Math.max(patterns.size(), actual.size())) {
      throw mismatch(
          "The writes differ from number " + (same + 1) + " on",
          FailureText.lines(patterns),
          inTermsOf(patterns),
          same < actual.size() ? at(actual.get(same)) : txn -> false);
    }
    return this;
  }

  /** Asserts that there are these writes in this order, perhaps with others between them. */
  public WritesAssert containsInOrder(String first, String... others) {
    List<WritePattern> patterns = parse(Stream.concat(Stream.of(first), Arrays.stream(others)));
    List<Write> found = subsequence(actual, patterns);
    if (found.size() < patterns.size()) {
      Write last = found.isEmpty() ? null : found.get(found.size() - 1);
      throw mismatch(
          "There is no "
              + Texts.quote(patterns.get(found.size()).toString())
              + (last == null ? "" : " after " + withZxid(last)),
          FailureText.lines(patterns),
          inTermsOf(patterns),
          last == null ? txn -> false : at(last));
    }
    return this;
  }

  /** Asserts that exactly one write fits. */
  public WritesAssert containsOnce(String write) {
    WritePattern pattern = WritePattern.parse(write);
    List<Write> found = select(pattern);
    if (found.size() != 1) {
      throw mismatch(
          "%s happened %d times, not once".formatted(Texts.quote(write), found.size()),
          FailureText.lines(List.of(pattern)),
          FailureText.lines(found),
          found.isEmpty() ? txn -> false : at(found.get(1)));
    }
    return this;
  }

  /** Asserts that no write fits. */
  public WritesAssert doesNotContain(String write) {
    return none(Texts.quote(write) + " happened", WritePattern.parse(write));
  }

  /** Asserts that no write was to this node or below it. It takes a path, not a glob. */
  public WritesAssert hasNoneUnder(String path) {
    WritePattern.glob(path);
    if (path.contains("*")) {
      throw new ZkStoreException(
          "hasNoneUnder takes a path, not the glob %s. Write to(glob).isEmpty()"
              .formatted(Texts.quote(path)));
    }
    return none(
        "There are writes under " + Texts.printable(path),
        write -> ZPaths.isWithin(write.path(), path));
  }

  /** Asserts that there is no write. */
  public WritesAssert isEmpty() {
    return none("There are writes", write -> true);
  }

  /** Asserts that there are this many writes. */
  public WritesAssert hasSize(int count) {
    if (actual.size() != count) {
      throw mismatch(
          "The writes are:" + FailureText.block(FailureText.lines(actual)),
          count + " writes",
          actual.size() + " writes",
          count >= 0 && count < actual.size() ? at(actual.get(count)) : txn -> false);
    }
    return this;
  }

  /** Asserts that one multi made all these writes, in this order, and perhaps others. */
  public WritesAssert containsInOneMulti(String first, String second, String... others) {
    List<WritePattern> patterns =
        parse(Stream.concat(Stream.of(first, second), Arrays.stream(others)));
    List<Write> relevant = select(write -> patterns.stream().anyMatch(p -> p.test(write)));
    if (relevant.stream().collect(Collectors.groupingBy(Write::zxid)).values().stream()
        .noneMatch(txn -> subsequence(txn, patterns).size() == patterns.size())) {
      throw mismatch(
          "No one multi made these writes in this order",
          FailureText.lines(patterns),
          FailureText.lines(relevant.stream().map(WritesAssert::withZxid).toList()),
          relevant.isEmpty() ? txn -> false : at(relevant.get(relevant.size() - 1)));
    }
    return this;
  }

  /** Asserts that there are writes, and that one session made them all. */
  public WritesAssert isByOneSession() {
    List<Long> sessions = actual.stream().map(Write::session).distinct().toList();
    if (sessions.size() != 1) {
      throw mismatch(
          "The writes are by " + sessions.size() + " sessions",
          "one session",
          FailureText.lines(actual.stream().map(w -> w + " by " + Texts.hex(w.session())).toList()),
          sessions.isEmpty()
              ? txn -> false
              : at(select(write -> write.session() == sessions.get(1)).get(0)));
    }
    return this;
  }

  /** Asserts that the creates and setDatas wrote exactly these texts, in this order. */
  public WritesAssert hasData(String... texts) {
    List<Data> expected = Arrays.stream(texts).map(Data::of).toList();
    List<Write> found = select(w -> w.type() == OpType.CREATE || w.type() == OpType.SET_DATA);
    List<Data> data = found.stream().map(Write::data).toList();
    if (!expected.equals(data)) {
      int first = Arrays.mismatch(expected.toArray(), data.toArray());
      throw mismatch(
          "The written data differs from number " + (first + 1) + " on",
          FailureText.lines(expected),
          FailureText.lines(data),
          first < found.size() ? at(found.get(first)) : txn -> false);
    }
    return this;
  }

  private WritesAssert none(String headline, Predicate<Write> forbidden) {
    List<Write> found = select(forbidden);
    if (!found.isEmpty()) {
      throw mismatch(headline, "(none)", FailureText.lines(found), at(found.get(0)));
    }
    return this;
  }

  private List<Write> select(Predicate<Write> filter) {
    return actual.stream().filter(filter).toList();
  }

  /** The writes, each in the words of a pattern that it fits, so that a diff shows only faults. */
  private String inTermsOf(List<WritePattern> patterns) {
    List<Object> lines = new ArrayList<>();
    for (int i = 0; i < actual.size(); i++) {
      Write write = actual.get(i);
      Stream<WritePattern> inPlace = patterns.stream().skip(i).limit(1);
      lines.add(
          Stream.concat(inPlace, patterns.stream())
              .filter(pattern -> pattern.test(write))
              .map(String::valueOf)
              .findFirst()
              .orElseGet(write::toString));
    }
    return FailureText.lines(lines);
  }

  /** The earliest writes that fit the patterns in order, as far as there are any. */
  private static List<Write> subsequence(List<Write> writes, List<WritePattern> patterns) {
    List<Write> found = new ArrayList<>();
    for (Write write : writes) {
      if (found.size() < patterns.size() && patterns.get(found.size()).test(write)) {
        found.add(write);
      }
    }
    return found;
  }

  private static List<WritePattern> parse(Stream<String> texts) {
    return texts.map(WritePattern::parse).toList();
  }

  private static Predicate<Txn> at(Write write) {
    return txn -> txn.zxid() == write.zxid();
  }

  private static String withZxid(Write write) {
    return write + " at zxid " + Texts.hex(write.zxid());
  }
}
