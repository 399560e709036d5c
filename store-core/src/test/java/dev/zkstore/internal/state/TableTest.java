package dev.zkstore.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TableTest {
  @Property(seed = "7", tries = 60)
  void listsLikeAHashSetWithTheSameHistory(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int names) {
    Random random = new Random(seed);
    Set<String> expected = new HashSet<>();
    Table<Keyed> table = Table.empty();
    for (int step = 0; step < 3 * names; step++) {
      String name = "node-" + random.nextInt(names);
      if (random.nextInt(3) == 0) {
        expected.remove(name);
        table = table.without(name);
      } else {
        expected.add(name);
        table = table.with(new Keyed(name));
      }
      assertThat(table.get(name) != null).isEqualTo(expected.contains(name));
    }
    assertThat(names(table.toList())).isEqualTo(new ArrayList<>(expected));
    assertThat(table.size()).isEqualTo(expected.size());
  }

  @Example
  void aLongChainDoublesASmallTable() {
    Set<String> expected = new HashSet<>();
    Table<Keyed> table = Table.empty();
    for (char c = 'A'; expected.size() < 9; c += 16) {
      expected.add(String.valueOf(c));
      table = table.with(new Keyed(String.valueOf(c)));
    }
    assertThat(names(table.toList())).isEqualTo(new ArrayList<>(expected));
  }

  @Example
  void aChangeLeavesTheOldTableAloneAndIsAllThatDiffers() {
    Table<Keyed> before = Table.empty();
    for (int i = 0; i < 5000; i++) {
      before = before.load(new Keyed("n" + i));
    }
    Table<Keyed> after = before.without("n1").with(new Keyed("n2")).with(new Keyed("new"));

    assertThat(names(after.notIn(before))).containsExactlyInAnyOrder("n2", "new");
    assertThat(names(before.notIn(after))).containsExactlyInAnyOrder("n1", "n2");
    assertThat(before.toList()).hasSize(5000);
    assertThat(Table.empty().toList()).isEmpty();
  }

  private static List<String> names(List<Keyed> entries) {
    return entries.stream().map(entry -> entry.name).toList();
  }
}
