package dev.zkstore.internal.maven.pom;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The plugin's block in the POM, checked for the mistakes that Maven passes over in silence. */
public final class PluginConfiguration {
  private final MojoExecution execution;
  private final Plugin plugin;
  private final Properties typed;
  private final PluginParameterExpressionEvaluator expressions;

  public PluginConfiguration(MavenSession session, MavenProject project, MojoExecution execution) {
    this.typed = session.getUserProperties();
    this.expressions = new PluginParameterExpressionEvaluator(session, execution);
    this.execution = execution;
    String key = execution.getPlugin().getKey();
    Plugin declared = project.getPlugin(key);
    if (declared == null && project.getPluginManagement() != null) {
      declared = project.getPluginManagement().getPluginsAsMap().get(key);
    }
    plugin = declared != null ? declared : new Plugin();
  }

  /** A lone {@code <seed>} would otherwise give an empty store. */
  public void refuseMistakes() {
    Set<String> known = knownParameters();
    List<ConfigurationContainer> blocks = new ArrayList<>(plugin.getExecutions());
    blocks.add(plugin);
    for (ConfigurationContainer block : blocks) {
      for (String name : names(block)) {
        if (!known.contains(name)) {
          throw Problems.of(
              "No goal has a parameter <%s>. The nearest is <%s>; zkstore:help -Ddetail lists all",
              name, Texts.nearest(name, known));
        }
      }
    }
    for (Xpp3Dom element : execution.getConfiguration().getChildren()) {
      ConfigurationChecks.refuseAttributes(element);
      ConfigurationChecks.refuseBareList(element);
      if (element.getName().equals("settings")) {
        ConfigurationChecks.refuseOtherThanSettings(element);
      }
      Parameter parameter = execution.getMojoDescriptor().getParameterMap().get(element.getName());
      if (parameter != null && parameter.isEditable()) {
        requireDecoded(element);
        if (parameter.getType().equals("boolean")) {
          ConfigurationChecks.refuseOtherThanBoolean(element.getName(), value(element));
        } else if (parameter.getType().equals(List.class.getName())) {
          ConfigurationChecks.refuseEmptyEntry(element.getName(), entries(element));
        }
      }
    }
    for (String name : typed.stringPropertyNames()) {
      if (name.startsWith("zkstore.")) {
        Arguments.requireDecoded("-D" + name, typed.getProperty(name));
      }
    }
  }

  /** Any property from the command line can stand in any element. */
  private void requireDecoded(Xpp3Dom element) {
    Arguments.requireDecoded("<" + element.getName() + ">", value(element));
    List.of(element.getChildren()).forEach(this::requireDecoded);
  }

  /** A list is its elements, or its text cut at commas. */
  private List<String> entries(Xpp3Dom list) {
    String text = value(list);
    return text.isEmpty()
        ? Stream.of(list.getChildren()).map(this::value).toList()
        : List.of(text.split(","));
  }

  private String value(Xpp3Dom element) {
    try {
      return Objects.toString(expressions.evaluate(element.getValue()), "");
    } catch (ExpressionEvaluationException e) {
      throw new ZkStoreException("<" + element.getName() + ">: " + e.getMessage(), e);
    }
  }

  /** Each as {@code name=value}. Maven's own map keeps only the last of a name. */
  public List<String> settings() {
    return Stream.of(execution.getConfiguration().getChild("settings").getChildren())
        .map(setting -> setting.getName() + "=" + value(setting))
        .toList();
  }

  private Set<String> knownParameters() {
    Set<String> known = new TreeSet<>();
    for (MojoDescriptor goal : execution.getMojoDescriptor().getPluginDescriptor().getMojos()) {
      known.addAll(goal.getParameterMap().keySet());
    }
    return known;
  }

  /** Says what a typed goal goes without: mistyped properties, and what only executions set. */
  public void warnAboutUnused(Log log) {
    Set<String> known = knownParameters();
    known.add("seed");
    for (String property : typed.stringPropertyNames()) {
      String name = property.replaceFirst("^zkstore\\.", "");
      if (!name.equals(property) && !known.contains(name)) {
        log.warn(
            "No goal reads -D%s. The nearest is -Dzkstore.%s"
                .formatted(property, Texts.nearest(name, known)));
      }
    }
    if (plugin.getExecutionsAsMap().containsKey(execution.getExecutionId())) {
      return;
    }
    for (PluginExecution other : plugin.getExecutions()) {
      List<String> unseen =
          names(other).stream()
              .filter(execution.getMojoDescriptor().getParameterMap()::containsKey)
              .filter(name -> !typed.containsKey("zkstore." + name))
              .filter(name -> !text(other, name).equals(text(plugin, name)))
              .toList();
      if (other.getGoals().contains(execution.getGoal())
          && !unseen.isEmpty()
          && !unseen.contains("id")) {
        log.warn(
            "A typed goal does not see <%s> of the execution %s. For that, type zkstore:%s@%s"
                .formatted(
                    String.join(">, <", unseen),
                    Texts.quote(other.getId()),
                    execution.getGoal(),
                    other.getId()));
      }
    }
  }

  private static String text(ConfigurationContainer block, String parameter) {
    return block.getConfiguration() instanceof Xpp3Dom configuration
        ? Objects.toString(configuration.getChild(parameter), "")
        : "";
  }

  /** Whether the POM gives this parameter to the running execution. */
  public boolean sets(String parameter) {
    PluginExecution own = plugin.getExecutionsAsMap().get(execution.getExecutionId());
    return (own != null ? own : plugin).getConfiguration() instanceof Xpp3Dom configuration
        && Stream.of(configuration.getChildren(parameter))
            .anyMatch(
                set -> set.getChildCount() > 0 || !Objects.toString(set.getValue(), "").isBlank());
  }

  /** The id of an execution that has this parameter, if the running goal belongs to none. */
  public Optional<String> unseenExecutionWith(String parameter) {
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
