package dev.zkstore.internal.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.zkstore.ZkStore;
import org.junit.jupiter.api.Test;

class FirstStartTest {
  @Test
  void everyClassThatItNamesIsThere() {
    assertThatNoException().isThrownBy(FirstStart::load);
  }

  @Test
  void itHappensOnceAndLeavesNoThread() {
    ZkStore.builder().start().close();

    assertThat(FirstStart.begin()).isNull();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().equals("zkstore-first-start"));
  }
}
