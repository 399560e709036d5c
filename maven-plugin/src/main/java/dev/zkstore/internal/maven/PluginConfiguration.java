package dev.zkstore.internal.maven;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The plugin's block in the POM, checked for the mistakes that Maven passes over in silence. */
final class PluginConfiguration {
  private final MojoExecution execution;
  private final Plugin plugin;

  PluginConfiguration(MavenProject project, MojoExecution execution) {
    this.execution = execution;
    String key = execution.getPlugin().getKey();
    Plugin declared = project.getPlugin(key);
    if (declared == null && project.getPluginManagement() != null) {
      declared = project.getPluginManagement().getPluginsAsMap().get(key);
    }
    plugin = declared != null ? declared : new Plugin();
  }

  /** A lone {@code <seed>} would otherwise give an empty store. */
  void refuseUnknownParameters() {
    Set<String> known = new TreeSet<>();
    for (MojoDescriptor goal : execution.getMojoDescriptor().getPluginDescriptor().getMojos()) {
      known.addAll(goal.getParameterMap().keySet());
    }
    List<ConfigurationContainer> blocks = new ArrayList<>(plugin.getExecutions());
    blocks.add(plugin);
    for (ConfigurationContainer block : blocks) {
      for (String name : names(block)) {
        if (!known.contains(name)) {
          throw new ZkStoreException(
              "No goal has a parameter <%s>. The nearest is <%s>; zkstore:help -Ddetail lists all"
                  .formatted(name, Texts.nearest(name, known)));
        }
      }
    }
  }

  /** Whether the POM gives this parameter to the running execution. */
  boolean sets(String parameter) {
    PluginExecution own = plugin.getExecutionsAsMap().get(execution.getExecutionId());
    return names(own != null ? own : plugin).contains(parameter);
  }

  /** The id of an execution that has this parameter, if the running goal belongs to none. */
  Optional<String> unseenExecutionWith(String parameter) {
    return plugin.getExecutionsAsMap().containsKey(execution.getExecutionId())
        ? Optional.empty()
        : plugin.getExecutions().stream()
            .filter(other -> names(other).contains(parameter))
            .map(PluginExecution::getId)
            .findFirst();
  }

  private static List<String> names(ConfigurationContainer block) {
    return block.getConfiguration() instanceof Xpp3Dom configuration
        ? List.of(configuration.getChildren()).stream().map(Xpp3Dom::getName).toList()
        : List.of();
  }
}
