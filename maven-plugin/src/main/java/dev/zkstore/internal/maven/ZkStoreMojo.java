package dev.zkstore.internal.maven;

import dev.zkstore.Engine;
import dev.zkstore.internal.config.Switches;
import dev.zkstore.internal.launch.EngineSwitch;
import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.maven.pom.PluginConfiguration;
import dev.zkstore.internal.tools.CoreLog;
import dev.zkstore.internal.tools.Messages;
import dev.zkstore.model.ZkStoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What every goal shares: when it is skipped, where its module is, and how it fails. */
abstract class ZkStoreMojo extends AbstractMojo {
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution execution;

  /**
   * Skips the goal. A goal that is bound to a phase is also skipped by {@code skipTests} and {@code
   * maven.test.skip}, and all but {@code prepare} by {@code skipITs}.
   */
  @Parameter(property = "zkstore.skip", defaultValue = "false")
  private boolean skip;

  /**
   * Lets the environment stand in for each {@code -Dzkstore.*} that was not given. Maven calls this
   * before it fills the parameters.
   */
  @Inject
  final void readEnvironment(MavenSession build, MojoExecution goal) {
    for (String parameter : goal.getMojoDescriptor().getParameterMap().keySet()) {
      for (String name : propertiesOf(parameter)) {
        if (!build.getUserProperties().containsKey(name)) {
          Switches.system()
              .get(name)
              .ifPresent(value -> build.getSystemProperties().putIfAbsent(name, value));
        }
      }
    }
  }

  private static List<String> propertiesOf(String parameter) {
    return switch (parameter) {
      case "seeds" -> List.of("zkstore.seeds", "zkstore.seed");
      // The first two are read as one choice, and ZKSTORE_KEEP is the tests' own.
      case "engine", "external", "keep" -> List.of();
      default -> List.of("zkstore." + parameter);
    };
  }

  abstract void run() throws IOException, InterruptedException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    String reason = skipReason();
    if (reason != null) {
      getLog().info("Skipped: " + reason);
      return;
    }
    try {
      PluginConfiguration pom = new PluginConfiguration(session, project, execution);
      pom.refuseMistakes();
      if (isTyped()) {
        pom.warnAboutUnused(getLog());
      }
      CoreLog.sendTo(messages());
      run();
    } catch (ZkStoreException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("zkstore:" + execution.getGoal() + " failed with " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("zkstore:" + execution.getGoal() + " was interrupted", e);
    }
  }

  private @Nullable String skipReason() {
    if (skip) {
      return "zkstore.skip is set";
    }
    if (isTyped()) {
      return isBystander() ? "this module does not declare the plugin" : null;
    }
    for (String flag : testSkippingFlags()) {
      if (Boolean.parseBoolean(property(flag))) {
        return flag + " is set";
      }
    }
    return null;
  }

  /** The properties that skip the tests which this goal serves. */
  List<String> testSkippingFlags() {
    return List.of("skipTests", "maven.test.skip", "skipITs");
  }

  /** A typed goal visits every module. It is meant for those with the plugin, or else the first. */
  private boolean isBystander() {
    String key = execution.getPlugin().getKey();
    List<MavenProject> modules = session.getProjects();
    return modules.stream().anyMatch(module -> module.getPlugin(key) != null)
        ? project.getPlugin(key) == null
        : modules.size() > 1 && !project.equals(session.getTopLevelProject());
  }

  /** Whether the goal was typed on the command line, and not bound to a phase. */
  final boolean isTyped() {
    return execution.getSource() == MojoExecution.Source.CLI;
  }

  /** A property from the command line or the POM. */
  final @Nullable String property(String name) {
    for (Properties properties :
        List.of(
            session.getUserProperties(), session.getSystemProperties(), project.getProperties())) {
      String value = properties.getProperty(name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** The engine that a property or, as for the tests, the environment switches all stores to. */
  final @Nullable Engine switchedEngine() {
    String[] names = {EngineSwitch.ENGINE, EngineSwitch.EXTERNAL};
    // Not every Maven makes system properties of those on its command line.
    List<@Nullable String> values =
        Stream.of(names).anyMatch(session.getUserProperties()::containsKey)
            ? Arrays.asList(property(names[0]), property(names[1]))
            : new Switches(this::property).together(names);
    return Blame.about(
        "engine", values.get(0), () -> EngineSwitch.read(values.get(0), values.get(1)));
  }

  final Path baseDirectory() {
    return session.getRequest().isProjectPresent()
        ? project.getBasedir().toPath()
        : Path.of(session.getExecutionRootDirectory());
  }

  /** Without a POM, Maven's stub project has no usable one. */
  final Path buildDirectory() {
    return baseDirectory()
        .resolve(
            session.getRequest().isProjectPresent() ? project.getBuild().getDirectory() : "target");
  }

  final Path resolve(File file) {
    return baseDirectory().resolve(file.toPath()).normalize();
  }

  final Messages messages() {
    return Messages.of(getLog()::info, getLog()::warn);
  }
}
