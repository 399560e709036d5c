package dev.zkstore.internal.tools.capture;

import dev.zkstore.internal.client.Bodies;
import dev.zkstore.internal.client.Client;
import dev.zkstore.internal.client.ConnectString;
import dev.zkstore.internal.client.Credentials;
import dev.zkstore.internal.client.TreeReader;
import dev.zkstore.internal.disk.OutputFile;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.seed.Filters;
import dev.zkstore.internal.seed.SeedKind;
import dev.zkstore.internal.seed.nodes.SeedFiles;
import dev.zkstore.internal.seed.yaml.YamlExport;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Values;
import dev.zkstore.internal.state.Znode;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.tools.Arguments;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.model.Acl;
import dev.zkstore.model.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Describes a capture, and runs it. It opens one session, and sends nothing but reads. */
public final class Capture {
  /** The environment variable that may hold credentials. */
  public static final String CREDENTIALS_VARIABLE = "ZKSTORE_DIGEST";

  /** Requests a second: about one server's pace, so that a capture keeps up with a bare read. */
  public static final int DEFAULT_RATE = 100_000;

  public static final String DEFAULT_TIMEOUT = "30s";

  private static final long PROGRESS_NANOS = 1_000_000_000;

  /** How many nodes were read, and all that the user must be told, as printable lines. */
  public record Result(int nodes, List<String> warnings) {}

  private final ConnectString target;
  private final List<String> keep = new ArrayList<>();
  private final List<String> drop = new ArrayList<>();
  private final List<String> blank = new ArrayList<>();
  private String top = ZPaths.ROOT;
  private boolean openAcls;
  private Credentials credentials = Credentials.NONE;
  private final List<Path> inputs = new ArrayList<>();
  private int rate = DEFAULT_RATE;
  private Duration timeout = Durations.parse(DEFAULT_TIMEOUT);
  private Consumer<String> progress = line -> {};
  private long lastProgress;

  public Capture(String connectString) {
    target = ConnectString.parse(connectString);
  }

  /** Reads only this subtree. It keeps its full path, below parents without data or hashes. */
  public Capture path(String path) {
    top = ZPaths.valid(path);
    return this;
  }

  public Capture keep(String path) {
    keep.add(ZPaths.valid(path));
    return this;
  }

  public Capture drop(String path) {
    drop.add(ZPaths.valid(path));
    return this;
  }

  public Capture blank(String path) {
    blank.add(ZPaths.valid(path));
    return this;
  }

  public Capture openAcls(boolean open) {
    openAcls = open;
    return this;
  }

  /** Adds lines of {@code user:password}. */
  public Capture credentials(String text) {
    credentials = credentials.and(Credentials.parse(text, CREDENTIALS_VARIABLE));
    return this;
  }

  /** Adds those of the user's file, if there is one, and those of the environment. */
  public Capture credentialsFrom(@Nullable Path file) {
    if (file != null) {
      inputs.add(file);
      String origin = Texts.quote(file.toString());
      credentials = credentials.and(Credentials.parse(SeedFiles.namedText(file), origin));
    }
    String text = System.getenv(CREDENTIALS_VARIABLE);
    return text == null ? this : credentials(Arguments.requireDecoded(CREDENTIALS_VARIABLE, text));
  }

  /** The most requests a second, or 0 for no limit. A node takes two, and a parent three. */
  public Capture rate(int requestsPerSecond) {
    if (requestsPerSecond < 0) {
      throw Problems.of(
          "The rate %s is below 0. Give requests a second, or 0 for no limit", requestsPerSecond);
    }
    rate = requestsPerSecond;
    return this;
  }

  /** How long to wait for each address to connect, and for any reply. */
  public Capture timeout(Duration longestSilence) {
    if (longestSilence.compareTo(Duration.ofMillis(1)) < 0
        || longestSilence.compareTo(Duration.ofDays(1)) > 0) {
      throw Problems.of("The timeout %s is not from 1ms to 1d", longestSilence);
    }
    timeout = longestSilence;
    return this;
  }

  /** Gets a line about once a second. */
  public Capture progress(Consumer<String> listener) {
    progress = listener;
    return this;
  }

  /** Writes YAML if the name says so, and otherwise a snapshot. A failure leaves the file alone. */
  public Result writeTo(Path file) {
    Path out = file.toAbsolutePath();
    SeedKind kind = SeedKind.named(out.toString());
    if (Files.isDirectory(out)
        || kind == SeedKind.SCRIPT
        || out.toString().toLowerCase(Locale.ROOT).matches(".*\\.(json|gz|snappy|zip)")) {
      throw Problems.of(
          "Cannot capture to \"%s\". Name a file such as seed.yaml or prod.snapshot", file);
    }
    OutputFile output = OutputFile.at(out).from(inputs);
    Filters filters = new Filters(keep, drop, blank, openAcls);
    List<String> warnings = new ArrayList<>();
    List<String> locked = new ArrayList<>();
    TreeReader.Result read;
    State state;
    boolean changed;
    try (Client client = Client.connect(target, credentials, timeout)) {
      checkPaths(client, filters);
      progress.accept(Texts.printable("Reading " + onServer(top) + " from " + client.server()));
      lastProgress = System.nanoTime();
      read = new TreeReader(client, target.chroot(), filters::takes, rate, this::tick).read(top);
      state = openAcls ? read.state() : withAclsAbove(read.state(), client, locked, warnings);
      changed = client.sync() != read.startZxid();
    }
    write(filters.apply(state, locked), output, kind == SeedKind.YAML);
    if (!locked.isEmpty()) {
      warnings.add(Filters.lockedOut(locked));
    }
    addWarnings(read, changed, warnings);
    return new Result(read.nodes(), warnings);
  }

  /**
   * The ACLs above the subtree decide who may create and delete beside it. They come without their
   * hashes, and the nodes that had one are added to {@code locked}.
   */
  private State withAclsAbove(
      State state, Client client, List<String> locked, List<String> warnings) {
    Edit edit = state.edit();
    List<String> unread = new ArrayList<>();
    for (String below = top; !below.equals(ZPaths.ROOT); below = ZPaths.parent(below)) {
      String path = ZPaths.parent(below);
      client.send(
          OpCode.GET_ACL,
          out -> out.writeString(onServer(path)),
          (error, reply) -> {
            if (error != 0) {
              unread.add(path);
              return;
            }
            List<Acl> acl = Values.readAcl(reply);
            Znode node = Objects.requireNonNull(edit.node(path));
            edit.put(path, node.data, Filters.withoutHashes(acl), node.storedStat());
            if (acl.stream().anyMatch(entry -> entry.scheme().equals("digest"))) {
              locked.add(path);
            }
          });
      client.await(0);
    }
    if (!unread.isEmpty()) {
      warnings.add(
          "Not allowed to read the ACL of "
              + Texts.some(unread)
              + ", so in the seed anyone may do anything there. Give credentials");
    }
    return edit.state();
  }

  private void checkPaths(Client client, Filters filters) {
    if (!filters.takes(top)) {
      throw Problems.of("The filters leave nothing of %s", Texts.quote(top));
    }
    for (String path : filters.paths()) {
      if (client.call(OpCode.EXISTS, Bodies.read(onServer(path))) == ErrorCode.NO_NODE.code()) {
        throw Filters.absent(path);
      }
    }
  }

  private void tick(int nodes) {
    long now = System.nanoTime();
    if (now - lastProgress >= PROGRESS_NANOS) {
      lastProgress = now;
      progress.accept("Read " + nodes + " nodes");
    }
  }

  private static void write(State state, OutputFile out, boolean yaml) {
    if (yaml) {
      out.writeText(text -> YamlExport.write(state, ZPaths.ROOT, text));
    } else {
      Snapshots.write(state, out, "");
    }
  }

  private void addWarnings(TreeReader.Result read, boolean changed, List<String> warnings) {
    for (String path : read.denied()) {
      warnings.add(
          "Not allowed to read "
              + Texts.printable(path)
              + ", so it and all below it are left out. Give credentials, or drop it");
    }
    if (!openAcls && !read.masked().isEmpty()) {
      warnings.add(
          "Without the admin permission, the server hides the hashes of digest ACLs, so no password"
              + " will match at "
              + Texts.some(read.masked())
              + ". Give an admin's credentials, or open the ACLs");
    }
    if (read.mixed()) {
      warnings.add(
          "The tree changed during the capture, which mixes older and newer nodes."
              + " For one exact moment, seed from a copy of the server's files");
    } else if (changed) {
      warnings.add(
          "The server's state changed during the capture, which shows the nodes as they were at its"
              + " start, zxid "
              + Texts.hex(read.startZxid())
              + ". An ACL may be newer");
    }
    warnings.add(
        "The protocol does not show containers and TTLs, so any such nodes are captured as"
            + " persistent");
  }

  private String onServer(String path) {
    return ZPaths.under(target.chroot(), path);
  }
}
