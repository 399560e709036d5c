package dev.zkstore.internal.maven;

import static dev.zkstore.internal.maven.pom.Blame.about;

import dev.zkstore.Engine;
import dev.zkstore.ZkStore;
import dev.zkstore.fault.Fault;
import dev.zkstore.internal.build.MavenSeeds;
import dev.zkstore.internal.build.MavenSeeds.Coordinates;
import dev.zkstore.internal.engine.apache.ZooKeeperClassPath;
import dev.zkstore.internal.launch.EngineSwitch;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.maven.hosting.BuildStore;
import dev.zkstore.internal.maven.hosting.StoreSpec;
import dev.zkstore.internal.maven.pom.Blame;
import dev.zkstore.internal.maven.pom.CommandLineLists;
import dev.zkstore.internal.maven.pom.PluginConfiguration;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.seed.Seed;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that starts a store: its parameters, and how they become a {@link StoreSpec}. */
abstract class ServingMojo extends StoreMojo {
  /**
   * What the store starts with, laid over each other in order. Each {@code <seed>} is a location
   * and then any options, as in {@code src/test/zk/prod.snapshot keep=/app acls=open}. A location
   * is a file or folder, {@code classpath:NAME}, {@code node:/path=text}, {@code yaml:TEXT}, or
   * {@code mvn:GROUP:ARTIFACT:VERSION[:CLASSIFIER]} for what another build attached. On the command
   * line: {@code -Dzkstore.seed=SEED}, or {@code -Dzkstore.seeds=SEED,SEED}.
   */
  @Parameter private List<String> seeds = List.of();

  /** The port for clients. The default, 0, takes a free one. */
  @Parameter(property = "zkstore.port", defaultValue = "0")
  private int port;

  /**
   * Settings under ZooKeeper's names, as in {@code <tickTime>200</tickTime>}. The prefix {@code
   * zookeeper.} is optional, and makes {@code 4lw.commands.whitelist} a valid XML name. On the
   * command line: {@code -Dzkstore.settings=NAME=VALUE,NAME=VALUE}.
   */
  @Parameter private Map<String, @Nullable String> settings = Map.of();

  /**
   * Fault rules that are in force from the start, as in {@code <fault>lose-reply op=create
   * path=/locks/** times=1</fault>}. On the command line: {@code -Dzkstore.faults=RULE;RULE}.
   */
  @Parameter private List<String> faults = List.of();

  /**
   * What serves the clients: {@code embedded}, or {@code apache} for real ZooKeeper, as in {@code
   * apache version=3.8.6 members=3}. {@code -Dzkstore.engine} switches every store that does not
   * name its engine here.
   */
  @Parameter private @Nullable String engine;

  /**
   * The connect string of a running ZooKeeper, on which the store gets a fresh chroot. {@code
   * -Dzkstore.external} does that for every store that does not name its engine.
   */
  @Parameter private @Nullable String external;

  @Inject private Repositories repositories;

  /** Checks every parameter, and resolves what they need. */
  final StoreSpec spec() throws IOException {
    refuseIfRunning();
    PluginConfiguration pom = new PluginConfiguration(session, project, execution);
    warnAboutIgnoredProperties(pom);
    List<Seed> resolved = new ArrayList<>();
    for (String text : seedTexts(pom)) {
      resolved.add(about("seed", text, () -> locate(Seed.parse(text))));
    }
    boolean needsClassPath = resolved.stream().anyMatch(s -> s.location().startsWith("classpath:"));
    List<String> faultTexts =
        faults.isEmpty() ? CommandLineLists.faults(property("zkstore.faults")) : faults;
    faultTexts.forEach(text -> about("fault", text, () -> Fault.parse(text)));
    return new StoreSpec(
        directory().toFile(),
        resolved.stream().map(Seed::toString).toList(),
        needsClassPath ? repositories.testClassPath(isTyped()) : List.of(),
        port,
        settings(pom),
        faultTexts,
        engine().toString());
  }

  private void refuseIfRunning() throws IOException {
    if (buildStore().filter(BuildStore::isRunning).isPresent()) {
      throw Blame.on("id", id, "this build has started that store already. Give each its own <id>");
    }
    detached().refuseIfRunning();
  }

  private void warnAboutIgnoredProperties(PluginConfiguration pom) {
    for (String name : List.of("seed", "seeds", "faults", "port")) {
      String parameter = name.equals("seed") ? "seeds" : name;
      String typed = session.getUserProperties().getProperty("zkstore." + name);
      boolean passedOn = name.equals("port") && Integer.toString(port).equals(typed);
      if (typed != null && pom.sets(parameter) && !passedOn) {
        getLog().warn("-Dzkstore.%s is not used: the POM's <%s> wins".formatted(name, parameter));
      }
    }
  }

  /** Those of the command line, and over them the POM's. */
  private Map<String, String> settings(PluginConfiguration pom) {
    List<String> typed = CommandLineLists.settings(property("zkstore.settings"));
    Map<String, String> all = new LinkedHashMap<>(byName("-Dzkstore.settings", typed));
    byName("<settings>", settings.isEmpty() ? List.of() : pom.settings())
        .forEach(
            (name, value) -> {
              if (all.put(name, value) != null) {
                getLog()
                    .warn("-Dzkstore.settings does not change " + name + ": the POM's value wins");
              }
            });
    return all;
  }

  private static Map<String, String> byName(String where, List<String> pairs) {
    try {
      return new StoreBuilder().settings(pairs).config().settings();
    } catch (ZkStoreException e) {
      throw new ZkStoreException(where + ": " + e.getMessage(), e);
    }
  }

  private List<String> seedTexts(PluginConfiguration pom) {
    if (!seeds.isEmpty()) {
      return seeds;
    }
    List<String> typed = new ArrayList<>(CommandLineLists.seeds(property("zkstore.seeds")));
    Optional.ofNullable(property("zkstore.seed")).ifPresent(typed::add);
    Optional<String> unseen = pom.unseenExecutionWith("seeds");
    if (typed.isEmpty() && isTyped() && unseen.isPresent()) {
      throw Problems.of(
          "<seeds> is set only in the execution %s, which a goal typed on the command line does not see. Move that <configuration> up to the <plugin>, or type zkstore:%s@%s",
          Texts.quote(unseen.get()), execution.getGoal(), unseen.get());
    }
    return typed;
  }

  private Seed locate(Seed seed) {
    if (MavenSeeds.isArtifact(seed.location())) {
      return seed.withLocation(repositories.zip(Coordinates.parse(seed.location()), getLog()));
    }
    Seed located = seed.resolveAgainst(baseDirectory());
    File file = new File(located.location());
    if (file.isAbsolute() && !file.exists()) {
      throw Problems.of(
          "There is no file or folder %s. Give a path from the module's folder, classpath:NAME or mvn:GROUP:ARTIFACT:VERSION",
          Texts.quote(file.getPath()));
    }
    return located;
  }

  private Engine engine() {
    Engine chosen =
        EngineSwitch.choose(
            about("engine", engine, () -> EngineSwitch.read(engine, external)),
            switchedEngine(),
            id,
            getLog()::info);
    if (!(chosen instanceof Engine.Apache apache)) {
      return chosen;
    }
    Engine.Apache located = Engine.apache().members(apache.members());
    located = apache.version().map(located::version).orElse(located);
    for (String option : apache.jvmOptions()) {
      located = located.jvmOption(option);
    }
    for (Path jar : apache.jars()) {
      located = located.jar(baseDirectory().resolve(jar));
    }
    return located.classPath(
        apache.classPath().isEmpty()
            ? about(
                "engine", apache, () -> repositories.zooKeeper(ZooKeeperClassPath.version(apache)))
            : apache.classPath().stream().map(baseDirectory()::resolve).toList());
  }

  /** Starts the store in this JVM, and ties it to the build. */
  final void startInBuild() throws IOException {
    BuildStore store = new BuildStore(spec(), session, project, messages());
    try {
      publish(store.store());
    } finally {
      remember(store);
    }
  }

  final void publish(ZkStore store) throws IOException {
    Map<String, String> outputs = Outputs.of(id, store, directory());
    for (String name : outputs.keySet()) {
      if (property(name) != null && buildStore().isEmpty()) {
        getLog()
            .warn(
                ("The property %s is an output of this goal, but is defined already, so ${%s} will"
                        + " not show the store's value. Remove that definition")
                    .formatted(name, name));
      }
    }
    project.getProperties().putAll(outputs);
    Outputs.write(outputs, directory());
    getLog().info("Store " + id + " is listening on " + store.connectString());
  }
}
