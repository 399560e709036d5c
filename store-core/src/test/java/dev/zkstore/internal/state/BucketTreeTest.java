package dev.zkstore.internal.state;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BucketTreeTest {
  @Test
  void crowdedBucketsAreListedAsAHashSetListsThem() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      List<String> names = crowdedNames(random);
      Set<String> set = new HashSet<>();
      Table<Keyed> table = Table.empty();
      for (int step = 0; step < 900; step++) {
        String name = names.get(random.nextInt(names.size()));
        Table<Keyed> before = table;
        List<String> orderBefore = List.copyOf(set);
        // Phases of growth and of thinning.
        if (random.nextInt(10) < (step / 150 % 2 == 0 ? 9 : 1)) {
          set.add(name);
          before.with(new Keyed(names.get(0)));
          table = table.with(new Keyed(name));
        } else {
          set.remove(name);
          before.without(names.get(0));
          table = table.without(name);
        }
        assertThat(names(table)).as("seed %d, step %d", seed, step).isEqualTo(List.copyOf(set));
        assertThat(names(before)).isEqualTo(orderBefore);
      }
    }
  }

  @Test
  void aBulkLoadGivesTheSameOrder() {
    for (int seed = 0; seed < 60; seed++) {
      Set<String> set = new HashSet<>();
      Table<Keyed> table = Table.empty();
      for (String name : crowdedNames(new Random(seed))) {
        if (set.add(name)) {
          table = requireNonNull(table.load(new Keyed(name)));
        }
      }
      assertThat(names(table)).isEqualTo(List.copyOf(set));
    }
  }

  /** Some share a hash code, some only a bucket until the table doubles, and some nothing. */
  private static List<String> crowdedNames(Random random) {
    List<String> names = new ArrayList<>();
    int mask = (32 << random.nextInt(3)) - 1;
    for (int count = 20 + random.nextInt(200); names.size() < count; ) {
      String name = Integer.toString(random.nextInt(1 << 30), 36);
      if (random.nextInt(200) == 0) {
        names.add(
            Integer.toBinaryString(64 + random.nextInt(64)).replace("0", "Aa").replace("1", "BB"));
      } else if ((Table.spread(name.hashCode()) & mask) == 0 || random.nextInt(200) == 0) {
        names.add(name);
      }
    }
    return names;
  }

  private static List<String> names(Table<Keyed> table) {
    return table.toList().stream().map(entry -> entry.name).toList();
  }
}
