import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExistingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"org.junit.jupiter.api.Test", "org.junit.jupiter.engine.JupiterTestEngine"})
  void runsOnTheJUnitThatTheProjectChose(String type) throws ClassNotFoundException {
    assertEquals("5.10.2", Class.forName(type).getPackage().getImplementationVersion());
  }

  @Test
  void hasNoAssertJ() {
    assertThrows(ClassNotFoundException.class, () -> Class.forName("org.assertj.core.api.Assert"));
  }
}
