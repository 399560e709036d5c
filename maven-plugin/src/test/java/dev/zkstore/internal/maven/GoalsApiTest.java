package dev.zkstore.internal.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.api.Test;

/** The goals, their parameters and their properties are what the checked-in listing says. */
class GoalsApiTest {
  @Test
  void areAsListed() throws Exception {
    List<String> lines = new ArrayList<>();
    try (Reader descriptor =
        Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
      for (MojoDescriptor goal : new PluginDescriptorBuilder().build(descriptor).getMojos()) {
        lines.add(goal.getGoal() + (goal.getPhase() == null ? "" : " (" + goal.getPhase() + ")"));
        for (Parameter parameter : goal.getParameters()) {
          if (parameter.isEditable()) {
            String property =
                goal.getMojoConfiguration().getChild(parameter.getName()).getValue("");
            lines.add((goal.getGoal() + " <" + parameter.getName() + "> " + property).strip());
          }
        }
      }
    }
    Path actual = Files.write(Path.of("target", "goals.txt"), lines.stream().sorted().toList());
    assertThat(actual)
        .as("To add to the API, copy " + actual + " to config/api")
        .hasSameTextualContentAs(Path.of("../config/api/goals.txt"));
  }
}
