package dev.zkstore.internal.seed.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.seed.nodes.Overlay;
import dev.zkstore.internal.seed.nodes.SeedAcls;
import dev.zkstore.internal.state.Owners;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Op;
import dev.zkstore.model.ZkStoreException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The commands that write, as one session that no ACL restricts gives them. */
final class ScriptWrites {
  private final Overlay tree;
  private final ZkCli.Options options;
  private final String chroot;
  private final Set<String> digestIds = new LinkedHashSet<>();
  private int lineNumber;

  ScriptWrites(Overlay tree, ZkCli.Options options, String chroot) {
    this.tree = tree;
    this.options = options;
    this.chroot = chroot;
  }

  void run(List<String> words, int number) {
    lineNumber = number;
    switch (words.get(0)) {
      case "create" ->
          create(
              new ScriptLine(words, "sec", "t", "create [-s] [-e] [-c] [-t ms] path [data] [acl]"));
      case "set" -> set(new ScriptLine(words, "sb", "v", "set [-b] [-v version] path data"));
      case "delete" -> delete(new ScriptLine(words, "", "v", "delete [-v version] path"));
      case "deleteall", "rmr" -> deleteAll(new ScriptLine(words, "", "b", "deleteall path"));
      case "setAcl" ->
          setAcl(new ScriptLine(words, "sR", "v", "setAcl [-v version] [-R] path acl"));
      case "addauth" -> addAuth(new ScriptLine(words, "", "", "addauth digest user:password"));
      case "setquota" -> {
        ScriptLine line = new ScriptLine(words, "", "nbNB", "setquota -n|-b|-N|-B limit path");
        ScriptQuotas.set(tree, governed(line), line);
      }
      case "delquota" -> {
        ScriptLine line = new ScriptLine(words, "nbNB", "", "delquota [-n|-b|-N|-B] path");
        ScriptQuotas.delete(tree, governed(line), line);
      }
      default -> throw new IllegalArgumentException(words.get(0));
    }
  }

  private void create(ScriptLine line) {
    List<String> arguments = line.arguments(1, 3);
    long ttl = line.number('t', 0);
    if (line.has('c') && (line.has('e') || line.has('s') || line.has('t'))) {
      throw line.misuse("-c goes with no other flag");
    } else if (line.has('t') && (line.has('e') || ttl < 1 || ttl > Owners.MAX_TTL)) {
      throw line.misuse("-t takes 1 to " + Owners.MAX_TTL + " ms, and does not go with -e");
    }
    NodeMode mode = line.has('c') ? NodeMode.CONTAINER : NodeMode.PERSISTENT;
    mode = line.has('e') ? NodeMode.EPHEMERAL : line.has('t') ? NodeMode.TTL : mode;
    String path = path(arguments.get(0) + (line.has('s') ? "0" : ""));
    if (line.has('s')) {
      int next = tree.existing(ZPaths.parent(path)).cversion;
      path = path.substring(0, path.length() - 1) + String.format(Locale.ROOT, "%010d", next);
    }
    Data data = arguments.size() > 1 ? Data.of(arguments.get(1)) : Data.NULL;
    tree.create(path, data, arguments.size() > 2 ? acl(arguments.get(2)) : Acl.OPEN, mode, ttl);
  }

  private void set(ScriptLine line) {
    List<String> arguments = line.arguments(2, 3);
    long version = line.versionAt(2);
    String path = path(arguments.get(0));
    String text = arguments.get(1);
    checkVersion(path, tree.existing(path).version, line, version);
    try {
      tree.setData(
          path, Data.of(line.has('b') ? Base64.getDecoder().decode(text) : text.getBytes(UTF_8)));
    } catch (IllegalArgumentException e) {
      throw line.misuse("After -b the data must be Base64: " + e.getMessage());
    }
  }

  /** Scripts clean up first, so a node that is not there is no failure. */
  private void delete(ScriptLine line) {
    String path = deletable(line.arguments(1, 2).get(0));
    long version = line.versionAt(1);
    Znode node = tree.node(path);
    if (node != null) {
      checkVersion(path, node.version, line, version);
      if (node.children().size() > 0) {
        throw Problems.of("%s has children. Use deleteall", Texts.quote(path));
      }
      tree.delete(path);
    }
  }

  private void deleteAll(ScriptLine line) {
    String path = deletable(line.arguments(1, 1).get(0));
    if (tree.node(path) != null) {
      tree.delete(path);
    }
  }

  private String deletable(String word) {
    String path = path(word);
    if (ZPaths.isBuiltIn(path)) {
      throw Problems.of("%s is built in, and cannot be deleted", path);
    }
    return path;
  }

  private void setAcl(ScriptLine line) {
    List<String> arguments = line.arguments(2, 3);
    long expected = line.versionAt(2);
    String top = path(arguments.get(0));
    List<Acl> acl = acl(arguments.get(1));
    List<String> paths = new ArrayList<>();
    for (Walk walk = new Walk(top, tree.existing(top), true); walk.next(); ) {
      paths.add(walk.path());
      if (!line.has('R')) {
        walk.skipChildren();
      }
    }
    for (String path : paths) {
      int version = tree.existing(path).aversion;
      checkVersion(path, version, line, expected);
      tree.write(new Op.SetAcl(path, acl, version + 1));
    }
  }

  private void addAuth(ScriptLine line) {
    List<String> arguments = line.arguments(2, 2);
    if (!arguments.get(0).equals("digest")) {
      throw line.misuse("A seed knows only the scheme digest");
    }
    digestIds.add(SeedAcls.digestId(arguments.get(1)));
  }

  private List<Acl> acl(String text) {
    List<Acl> acl = SeedAcls.parse(SeedAcls.entries(text), digestIds);
    if (options.openAcls()) {
      return Acl.OPEN;
    }
    SeedAcls.misspelling(acl).ifPresent(this::warn);
    return acl;
  }

  private String path(String word) {
    String problem = ZPaths.problem(word);
    if (problem != null) {
      throw new ZkStoreException(Texts.quote(word) + " is not a path: " + problem);
    }
    problem = ZPaths.problem(chroot);
    if (problem != null) {
      throw new ZkStoreException("The chroot " + Texts.quote(chroot) + " is no path: " + problem);
    }
    return ZPaths.under(options.under(), ZPaths.under(chroot, word));
  }

  private String governed(ScriptLine line) {
    if (!chroot.equals(ZPaths.ROOT)) {
      throw new ZkStoreException("zkCli cannot reach quotas from a chroot. Give the whole path");
    }
    return path(line.arguments(1, 1).get(0));
  }

  /** zkCli 3.9 checks the version after {@code -v}, and ignores one that comes last. */
  private void checkVersion(String path, int actual, ScriptLine line, long last) {
    long expected = line.number('v', last);
    if (expected != -1 && expected != actual) {
      String problem = Texts.quote(path) + " is at version " + actual + ", not " + expected;
      if (line.has('v')) {
        throw new ZkStoreException(problem);
      }
      warn(problem + ". As in zkCli 3.9, that word is ignored. If it is data, add quotes");
    }
  }

  private void warn(String warning) {
    options.warnings().accept("line " + lineNumber + ": " + warning);
  }
}
