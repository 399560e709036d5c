package dev.zkstore.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The load runs check their own outcomes, such as leaks. Here they run small, and are not timed.
 */
class LoadTest {
  @ParameterizedTest
  @CsvSource({
    "STARTS, 1000",
    "CONNECTIONS, 400",
    "WATCHES, 20000",
    "EPHEMERALS, 20000",
    "WRITES, 1000000"
  })
  void holds(Load.Scenario scenario, String size, @TempDir Path scratch) throws Exception {
    assertThat(
            new Fork(scratch)
                .run(jar -> true, scenario.options, Load.class, scenario.name(), size, ""))
        .hasSize(2);
  }

  @Test
  void inputPastEachLimitIsRefusedInASmallHeap(@TempDir Path scratch) throws Exception {
    assertThat(new Fork(scratch).run(jar -> true, Excess.OPTIONS, Excess.class))
        .hasSize(Excess.values().length);
  }
}
