package dev.zkstore.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PortsTest {
  @Test
  void aPortThatIsNotBoundYetIsNotHandedOutAgain() {
    assertThat(Stream.generate(Ports::free).limit(1000)).doesNotHaveDuplicates();
  }
}
