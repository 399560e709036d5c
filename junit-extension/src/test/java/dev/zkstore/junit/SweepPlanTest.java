package dev.zkstore.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.fault.Firing;
import dev.zkstore.fault.Operation;
import dev.zkstore.internal.text.Glob;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepPlanTest {
  @ParameterizedTest
  @CsvSource({
    "/app/v2/node1, /app/v2/node1",
    "/q/item-0000000012, /q/item-*",
    "/q/item0000000012, /q/item*",
    "/q/0000000012/x, /q/*/x",
    "/l/_c_0b9e4c1e-7a55-4d1b-9c0e-aaaaaaaaaaaa-lock-0000000003, /l/_c_*-lock-*",
    "/l/0b9e4c1e-7a55-4d1b-9c0e-aaaaaaaaaaaa0000000003, /l/*",
    "/ids/5f3a9c2e/facade, /ids/*/facade",
    "/jobs/job--1843327, /jobs/job-*",
    "/hosts/127.0.0.1:41273, /hosts/127.0.0.1:*",
    "/odd/a*b, /odd/a\\*b",
    "/named/QwErTy, /named/*"
  })
  void partsOfANameThatVaryBecomeStars(String path, String expected) {
    Glob glob = SweepPlan.generalize(path, List.of(new Glob("/named/*")));

    assertThat(glob).hasToString(expected);
    assertThat(glob.matches(path)).isTrue();
  }

  @Test
  void aRuleForCreatesCountsAMultiThatHoldsOne() {
    WriteRequest multi =
        WriteRequest.of(
            new Firing(
                1, 0, 1, WriteRequest.RECORDER, "multi [check /a, create /b, c, delete /d]"));

    assertThat(multi.isSelectedBy(Operation.CREATE, new Glob("/b, c"))).isTrue();
    assertThat(multi.isSelectedBy(Operation.CREATE, new Glob("/d"))).isFalse();
    assertThat(multi.isSelectedBy(Operation.MULTI, new Glob("/a"))).isTrue();
  }
}
