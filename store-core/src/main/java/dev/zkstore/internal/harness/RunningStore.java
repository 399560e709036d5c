package dev.zkstore.internal.harness;

import dev.zkstore.Engine;
import dev.zkstore.QuickClients;
import dev.zkstore.ZkStore;
import dev.zkstore.internal.build.BuildFolders;
import dev.zkstore.internal.build.MavenSeeds;
import dev.zkstore.internal.disk.store.FileCopies;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.engine.apache.ZooKeeperClassPath;
import dev.zkstore.internal.engine.remote.RemoteStore;
import dev.zkstore.internal.harness.StoreOptions.Lifetime;
import dev.zkstore.internal.harness.StoreOptions.Retention;
import dev.zkstore.internal.launch.EngineSwitch;
import dev.zkstore.internal.launch.StoreBuilder;
import dev.zkstore.internal.quick.Quick;
import dev.zkstore.internal.text.Texts;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A store from its start to the end of the scope that owns it. */
final class RunningStore implements TestScope.Owned {
  final Declaration declaration;
  final ZkStore store;
  final Retention keep;
  final Leftovers leftovers;
  final FileCopies copies = new FileCopies();
  private final StoreOptions options;
  private final StoreConfig config;
  private final TestScope owner;
  private final AddressProperties properties;

  /** The folder that is ours to delete; null for temporary files, the user's and Maven's. */
  private final @Nullable Path folder;

  private volatile boolean userFailed;
  private boolean used;
  private boolean usedByTrial;

  RunningStore(Declaration declaration, TestScope user) {
    this.declaration = declaration;
    options = declaration.options();
    owner = declaration.owner(user);
    keep = RunSettings.keep(options.keep(), user.settings());
    config = options.builder().config();
    QuickClients quick = quickClientsFor(user);
    // A run's store lives with the first class that uses it, so that forked JVMs do not collide.
    TestScope home = declaration.lifetime() == Lifetime.METHOD ? user : declaration.classScope();
    boolean kept = !options.ofBuild() && config.dataDir() == null && keep != Retention.NEVER;
    folder = kept ? Folders.of(home, declaration) : null;
    properties = new AddressProperties(declaration, user);
    try {
      store = options.ofBuild() ? attach(user, quick) : start(user, quick);
    } catch (RuntimeException e) {
      properties.close();
      throw e;
    }
    properties.set(store.connectString());
    leftovers = new Leftovers(store, options);
  }

  private QuickClients quickClientsFor(TestScope user) {
    return Quick.choose(
        config.quickClients(),
        user.settings().get(Quick.PROPERTY).orElse(null),
        user.defaultQuickClients());
  }

  private ZkStore attach(TestScope user, QuickClients quick) {
    ZkStore remote =
        RemoteStore.connect(BuildFolders.of(user.buildDirectory(), declaration.name()));
    Quick.attach(remote, quick, declaration.classLoader());
    return remote;
  }

  private ZkStore start(TestScope user, QuickClients quick) {
    StoreBuilder builder = StoreBuilder.copyOf(options.builder());
    String label = "\"" + declaration.name() + "\" of " + user.name();
    Engine engine =
        EngineSwitch.choose(config.engine(), EngineSwitch.read(user.settings()), label, user::info);
    Path build = user.buildDirectory();
    builder
        .engine(ZooKeeperClassPath.prepared(engine, BuildFolders.root(build)))
        .seeds(MavenSeeds.resolve(config.seeds(), build))
        .quickClients(quick)
        .classLoader(declaration.classLoader());
    user.run().own(engine.toString(), Engine.class, () -> announce(engine));
    return (folder == null ? builder : builder.keptDir(folder)).start();
  }

  /** Printed, so that no log level hides a switch that did not reach the tests. */
  private static Engine announce(Engine engine) {
    System.out.println("zkstore engine: " + Texts.printable(engine.toString()));
    return engine;
  }

  synchronized ZkStore handOut() {
    used = true;
    return store;
  }

  /** Returns to the seed and the declared faults, unless nothing can have happened yet. */
  synchronized void resetForTest(TestScope test) {
    Quick.change(store, quickClientsFor(test));
    if (used || options.ofBuild() || store.tree().zxid() != store.startingTree().zxid()) {
      if (store instanceof RemoteStore ofBuild) {
        ofBuild.resetForTest();
      } else {
        store.reset();
      }
      leftovers.forget();
      config.faults().forEach(store.faults()::inject);
      if (usedByTrial && folder != null) {
        Folders.dropLastReset(folder);
      }
    }
    used = true;
    usedByTrial = false;
  }

  synchronized void trialEnded() {
    usedByTrial = true;
  }

  void userFailed() {
    userFailed = true;
  }

  /** What is open in the build's store may belong to a class that is running in another fork. */
  @Override
  public List<String> leftovers(Outcome outcome) {
    return declaration.lifetime() == Lifetime.CLASS_WITH_RESET
            || (options.ofBuild() && !Turns.of(owner).isAlone(declaration))
        ? List.of()
        : leftovers.check(owner, outcome);
  }

  @Override
  public void end(Outcome outcome) {
    boolean kept = !options.ofBuild() && keep != Retention.NEVER && !owner.isTrial();
    Evidence evidence = new Evidence(owner);
    Throwable failure = outcome.failure();
    try (properties;
        store) {
      if (kept && failure != null) {
        evidence.finish(store, failure.toString());
      }
    }
    boolean failed = failure != null || userFailed;
    if (folder != null && (!kept || (keep == Retention.ON_FAILURE && !failed))) {
      Folders.discard(folder, declaration);
    } else if (kept) {
      if (folder != null && failed) {
        Folders.failed(folder);
      }
      store.directory().ifPresent(files -> evidence.publish(files, failure != null));
    }
  }
}
