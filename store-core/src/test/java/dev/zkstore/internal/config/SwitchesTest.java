package dev.zkstore.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SwitchesTest {
  private final Map<String, String> file = new HashMap<>();
  private final Map<String, String> system = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final Switches switches =
      new Switches(name -> system.getOrDefault(name, file.get(name)), system, environment);

  @Test
  void aSystemPropertyWinsOverTheEnvironmentAndThatOverAFile() {
    assertThat(switches.get("zkstore.explore.time")).isEmpty();
    file.put("zkstore.explore.time", " 1s ");
    environment.put("ZKSTORE_EXPLORE_TIME", " ");
    assertThat(switches.get("zkstore.explore.time")).contains("1s");
    environment.put("ZKSTORE_EXPLORE_TIME", "2s");
    assertThat(switches.get("zkstore.explore.time")).contains("2s");
    system.put("zkstore.explore.time", "3s");
    assertThat(switches.get("zkstore.explore.time")).contains("3s");
  }

  @Test
  void theWordsOfANameMayBeJoinedOrApart() {
    environment.put("ZKSTORE_QUICKCLIENTS", "off");
    environment.put("ZKSTORE_SWEEP_RUN", "2");
    assertThat(switches.get("zkstore.quickClients")).contains("off");
    assertThat(switches.get("zkstore.sweepRun")).contains("2");
  }

  @Test
  void anEngineOnTheCommandLineOverridesAnExternalOneInTheEnvironment() {
    environment.put("ZKSTORE_EXTERNAL", "127.0.0.1:1");
    system.put("zkstore.engine", "embedded");
    assertThat(switches.together("zkstore.engine", "zkstore.external"))
        .containsExactly("embedded", null);
  }
}
