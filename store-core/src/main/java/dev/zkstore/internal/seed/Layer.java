package dev.zkstore.internal.seed;

import dev.zkstore.internal.seed.backup.ForeignExports;
import dev.zkstore.internal.seed.backup.JsonBackup;
import dev.zkstore.internal.seed.cache.Inputs;
import dev.zkstore.internal.seed.nodes.NodeSpec;
import dev.zkstore.internal.seed.nodes.Overlay;
import dev.zkstore.internal.seed.nodes.SeedAcls;
import dev.zkstore.internal.seed.nodes.SeedFiles;
import dev.zkstore.internal.seed.nodes.SeedMistake;
import dev.zkstore.internal.seed.script.ZkCli;
import dev.zkstore.internal.seed.shell.ShellScript;
import dev.zkstore.internal.seed.spec.SeedSpec;
import dev.zkstore.internal.seed.spec.SeedText;
import dev.zkstore.internal.seed.yaml.YamlSeed;
import dev.zkstore.internal.source.Source;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.seed.Seed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One seed whose location has been found: what kind it is, and what its options do to it. */
final class Layer {
  /** The largest reply that a Java client takes by default, less what getData adds to the data. */
  private static final int MAX_READABLE_DATA = 1_048_575 - 88;

  private final String text;
  private final SeedSpec spec;
  private final @Nullable Place place;
  private final @Nullable Place logs;
  private final String under;
  private boolean takenWhole;

  Layer(Seed seed, ClassLoader loader) {
    text = seed.toString();
    spec = SeedText.parse(text);
    under = Objects.requireNonNullElse(spec.value("under"), ZPaths.ROOT);
    String logsLocation = spec.value("logs");
    try {
      place = SeedSpec.isInline(spec.location()) ? null : Place.find(spec.location(), loader);
      logs = logsLocation == null ? null : Place.find(logsLocation, loader);
    } catch (ZkStoreException e) {
      throw SeedMistake.in(name(spec), e);
    }
  }

  boolean isInline() {
    return place == null;
  }

  /** Whether {@link #layOver} gave a restored tree, not one that was put together node by node. */
  boolean wasTakenWhole() {
    return takenWhole;
  }

  String key() {
    return place + "\n" + logs + "\n" + text;
  }

  Stream<Path> localPaths() {
    return Stream.of(place, logs)
        .filter(Objects::nonNull)
        .map(Place::file)
        .filter(Objects::nonNull);
  }

  /** The tree with this seed on top. Sessions that are to stay are added to {@code kept}. */
  State layOver(State base, Set<Long> kept, Inputs inputs) {
    try {
      if (place == null) {
        return layNodes(inlineNodes(inputs), true, base, kept);
      }
      place.noteIn(inputs);
      return layFile(place, base, kept, inputs);
    } catch (IOException | UncheckedIOException e) {
      throw SeedMistake.in(name(spec), Problems.of("It cannot be read: %s", e));
    } catch (ZkStoreException e) {
      throw SeedMistake.in(name(spec), e);
    }
  }

  private List<NodeSpec> inlineNodes(Inputs inputs) {
    if (text.startsWith(SeedSpec.NODE)) {
      SeedText.NodeText node = SeedText.nodeOf(text);
      return List.of(NodeSpec.of(node.path(), Data.of(node.text())));
    }
    String yaml = SeedFiles.clean(text.substring(SeedSpec.YAML.length()));
    return JsonBackup.parseOr(new YamlSeed(Path.of("yaml"), inputs), yaml);
  }

  private State layFile(Place found, State base, Set<Long> kept, Inputs inputs) throws IOException {
    try (Place.Open open = found.open()) {
      Path path = open.path();
      if (Files.isDirectory(path)
          && spec.value("under") != null
          && !Source.looksLikeZooKeeperData(open.onDisk())) {
        return layNodes(FolderSeed.read(path, inputs), false, base, kept);
      }
      SeedKind kind = SeedKind.of(path);
      if (kind == SeedKind.DATA) {
        return layData(new DataSeed(spec, found, open, logs).restore(inputs), base, kept);
      } else if (kind == SeedKind.FOREIGN) {
        throw ForeignExports.refusal(path).orElseThrow();
      }
      try {
        String content = SeedFiles.text(path);
        return kind == SeedKind.SCRIPT
            ? layScript(content, base, kept)
            : layNodes(JsonBackup.parseOr(new YamlSeed(path, inputs), content), true, base, kept);
      } catch (SeedMistake e) {
        throw ForeignExports.refusal(path).orElse(e);
      }
    }
  }

  private State layNodes(List<NodeSpec> nodes, boolean isTree, State base, Set<Long> kept) {
    refuse("Only ZooKeeper's own files", "at", "logs");
    List<String> locked = new ArrayList<>();
    List<NodeSpec> taken = Filters.of(spec).apply(nodes, locked);
    warnOf(locked);
    taken.stream()
        .map(node -> Objects.requireNonNullElse(node.acl(), Acl.OPEN))
        .distinct()
        .forEach(acl -> SeedAcls.misspelling(acl).ifPresent(warning -> warn(spec, warning)));
    for (NodeSpec node : taken) {
      Data data = node.data();
      if (data != null && data.size() > MAX_READABLE_DATA) {
        warn(
            spec,
            "%s has %s bytes. A client can read it only with a larger jute.maxbuffer"
                .formatted(node.path(), data.size()));
      }
    }
    Overlay overlay = new Overlay(base);
    overlay.lay(taken, under, isTree);
    List<Long> sessions = new ArrayList<>(overlay.sessions());
    // An ephemeral node that names no session was written to be there.
    if (spec.value("sessions") == null && sessions.remove(Long.valueOf(overlay.ownSession()))) {
      kept.add(overlay.ownSession());
    }
    return settle(overlay.state(), sessions, kept);
  }

  private State layScript(String script, State base, Set<Long> kept) {
    refuse("Only ZooKeeper's own files", "at", "logs");
    refuse("A script changes the tree so far. Only other kinds of seed", "keep", "drop", "blank");
    Overlay overlay = new Overlay(base);
    overlay.make(under);
    boolean keepsSessions = !fate().equals("drop");
    ZkCli cli =
        new ZkCli(
            overlay,
            new ZkCli.Options(
                under, spec.value("acls") != null, keepsSessions, line -> warn(spec, line)));
    if (ShellScript.isOne(script)) {
      ShellScript.run(script, cli);
    } else {
      cli.typeAll(script);
    }
    if (cli.writes() == 0) {
      throw new ZkStoreException("It gives zkCli no command that writes, such as create /a text");
    }
    return settle(overlay.state(), overlay.sessions(), kept);
  }

  private State layData(State restored, State base, Set<Long> kept) {
    Filters filters = Filters.of(spec);
    filters.requireAllIn(restored);
    List<String> locked = new ArrayList<>();
    Edit edit = filters.apply(restored, locked).edit();
    warnOf(locked);
    edit.addMissingBuiltIns();
    edit.deleteOrphans();
    State state = settle(edit.state(), restored.index().sessions().keySet(), kept);
    if (base.equals(State.EMPTY) && base.zxid() == 0 && under.equals(ZPaths.ROOT)) {
      takenWhole = true;
      return state;
    }
    Overlay overlay = new Overlay(base);
    overlay.lay(state, under, filters::wants);
    return overlay.state();
  }

  private void warnOf(List<String> locked) {
    if (!locked.isEmpty()) {
      warn(spec, Filters.lockedOut(locked));
    }
  }

  private String fate() {
    return Objects.requireNonNullElse(spec.value("sessions"), "drop");
  }

  /** Gives this seed's sessions the fate that its options name. */
  private State settle(State state, Collection<Long> sessions, Set<Long> kept) {
    String fate = fate();
    if (fate.equals("keep")) {
      kept.addAll(sessions);
    }
    if (sessions.isEmpty() || !fate.equals("drop")) {
      return state;
    }
    Edit edit = state.edit();
    for (long session : sessions) {
      edit.closeSession(session, state.zxid());
    }
    State rest = edit.state().withZxid(state.zxid());
    String nodes = Texts.count(state.size() - rest.size(), "ephemeral node");
    Tell.info(
        "%s: dropped %s and %s. The option sessions=keep keeps them"
            .formatted(name(spec), Texts.count(sessions.size(), "session"), nodes));
    return rest;
  }

  private void refuse(String who, String... options) {
    for (String option : options) {
      if (spec.value(option) != null) {
        throw Problems.of("%s take the option %s. Leave it out", who, option);
      }
    }
  }

  private static String name(SeedSpec spec) {
    return "Seed " + (SeedSpec.isInline(spec.location()) ? "in code" : spec.location());
  }

  static void warn(SeedSpec spec, String message) {
    Tell.warning(name(spec) + ": " + message);
  }
}
