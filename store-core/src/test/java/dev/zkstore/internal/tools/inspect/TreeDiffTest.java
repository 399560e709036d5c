package dev.zkstore.internal.tools.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.StateBuilder;
import dev.zkstore.internal.state.StoredStat;
import dev.zkstore.internal.state.TreeDiff;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.Node;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Tree;
import dev.zkstore.model.Txn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TreeDiffTest {
  private static List<String> changedPaths(Tree before, Tree after) {
    TreeDiff diff = new TreeDiff(before, after, "/", false);
    return Stream.generate(diff::next)
        .takeWhile(Objects::nonNull)
        .map(TreeDiff.Change::path)
        .toList();
  }

  private static Op create(String path, String text) {
    return new Op.Create(OpType.CREATE, path, Data.of(text), Acl.OPEN, NodeMode.PERSISTENT, 0, -1);
  }

  private static Op set(String path, Data data) {
    return new Op.SetData(OpType.SET_DATA, path, data, 1);
  }

  private static Tree after(Tree tree, Op... ops) {
    return tree.apply(new Txn(tree.zxid() + 1, 0, 1, 1, new Op.Multi(List.of(ops))));
  }

  private static Tree afterRandomOps(Tree start, Random random) {
    Tree tree = start;
    for (int i = random.nextInt(300); i > 0; i--) {
      String path =
          "/n" + random.nextInt(3) + (random.nextInt(9) == 0 ? "" : "/" + random.nextInt(90));
      Op op =
          !tree.exists(path)
              ? create(path, "")
              : random.nextInt(4) == 0
                  ? new Op.Delete(OpType.DELETE, path)
                  : set(path, Data.of("v" + random.nextInt(2)));
      tree = after(tree, op);
    }
    return tree;
  }

  private static Optional<Data> data(Tree tree, String path) {
    return tree.find(path).map(Node::data);
  }

  @Property(tries = 200, seed = "1")
  void findsWhatComparingEveryNodeFinds(@ForAll long seed, @ForAll boolean related) {
    Random random = new Random(seed);
    Tree a = afterRandomOps(State.EMPTY, random);
    Tree b = afterRandomOps(related ? a : State.EMPTY, random);

    List<String> expected =
        Stream.concat(a.walk("/"), b.walk("/"))
            .map(Node::path)
            .distinct()
            .filter(path -> !data(a, path).equals(data(b, path)))
            .sorted()
            .toList();

    assertThat(changedPaths(a, b)).isEqualTo(expected);
  }

  @Test
  void printsOldAndNewDataAndTellsNullFromEmpty() throws IOException {
    Tree before = after(State.EMPTY, create("/a", ""), create("/b", "old"), create("/c", "same"));
    Tree after =
        after(
            before,
            set("/a", Data.NULL),
            new Op.Delete(OpType.DELETE, "/b"),
            set("/c", Data.of("same")),
            create("/d", "\u001b[2J"));
    List<String> out = new ArrayList<>();

    assertThat(DiffPrinter.print(before, after, "/", false, Format.TEXT, out::add)).isEqualTo(3);
    assertThat(out)
        .containsExactly("~ /a", "    data \"\" -> null", "- /b  \"old\"", "+ /d  \"\\u001b[2J\"");
  }

  @Test
  void statsCountOnlyWhenAskedFor() throws IOException {
    Tree before = after(State.EMPTY, create("/c", "same"));
    Tree after = after(before, set("/c", Data.of("same")));
    List<String> out = new ArrayList<>();

    assertThat(DiffPrinter.print(before, after, "/c", false, Format.TEXT, out::add)).isZero();
    assertThat(DiffPrinter.print(before, after, "/c", true, Format.TEXT, out::add)).isOne();
    assertThat(out).containsExactly("~ /c", "    mzxid 0x1 -> 0x2", "    version 0 -> 1");
  }

  @Test
  void aMistypedTopIsNotAnAbsenceOfDifferences() {
    assertThatThrownBy(
            () ->
                DiffPrinter.print(State.EMPTY, State.EMPTY, "/ap", false, Format.TEXT, line -> {}))
        .hasMessage("Neither tree has a node /ap");
  }

  @Test
  void reachesTenThousandLevelsDown() {
    StateBuilder builder = new StateBuilder();
    StoredStat stat = StoredStat.created(0, 0, 0);
    builder.add("/", null, Acl.OPEN, stat);
    String deepest = "/d".repeat(10_000);
    for (int end = 2; end <= deepest.length(); end += 2) {
      builder.add(deepest.substring(0, end), null, Acl.OPEN, stat);
    }
    State before = builder.build(0);
    Edit edit = before.edit();
    edit.put(deepest, new byte[1], Acl.OPEN, stat);

    assertThat(changedPaths(before, edit.state())).containsExactly(deepest);
  }
}
