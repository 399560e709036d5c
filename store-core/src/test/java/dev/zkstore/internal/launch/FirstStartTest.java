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
  void itsThreadHasEndedWhenAStoreHasStarted() {
    ZkStore.builder().start().close();

    assertThat(FirstStart.THREAD.getState()).isEqualTo(Thread.State.TERMINATED);
  }
}
