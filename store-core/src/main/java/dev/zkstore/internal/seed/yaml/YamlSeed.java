package dev.zkstore.internal.seed.yaml;

import dev.zkstore.internal.seed.nodes.NodeSpec;
import dev.zkstore.internal.seed.nodes.SeedAcls;
import dev.zkstore.internal.seed.nodes.SeedFiles;
import dev.zkstore.internal.seed.nodes.SeedMistake;
import dev.zkstore.internal.seed.yaml.YamlValues.Field;
import dev.zkstore.internal.seed.yaml.YamlValues.Fields;
import dev.zkstore.internal.seed.yaml.YamlValues.Items;
import dev.zkstore.internal.seed.yaml.YamlValues.Kind;
import dev.zkstore.internal.seed.yaml.YamlValues.Scalar;
import dev.zkstore.internal.seed.yaml.YamlValues.Value;
import dev.zkstore.internal.state.Owners;
import dev.zkstore.internal.text.Durations;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the nodes of a YAML or JSON seed. */
public final class YamlSeed {
  private static final List<String> KEYS =
      List.of("data", "base64", "file", "acl", "mode", "ttl", "session", "sequence");

  private final Path origin;
  private final Consumer<Path> beforeRead;
  private final Map<Path, Data> files = new HashMap<>();
  private final Map<List<String>, List<Acl>> acls = new HashMap<>();

  /**
   * Makes a reader for the nodes of one file.
   *
   * @param origin the file, beside which a node's {@code file} is looked for
   * @param beforeRead is told of each such file
   */
  public YamlSeed(Path origin, Consumer<Path> beforeRead) {
    this.origin = origin;
    this.beforeRead = beforeRead;
  }

  /** The nodes in the order in which they are written. */
  public List<NodeSpec> parse(String text) {
    return parse(text, this::node);
  }

  /** The same for any mapping from path to node. */
  public static List<NodeSpec> parse(String text, BiFunction<Scalar, Value, NodeSpec> reader) {
    Map<String, NodeSpec> nodes = new LinkedHashMap<>();
    YamlValues.forEachEntry(
        text,
        (key, value) -> {
          NodeSpec earlier = nodes.put(path(key), reader.apply(key, value));
          if (earlier != null) {
            throw new SeedMistake(
                key.line(),
                Texts.quote(key.text()) + " was already given at line " + earlier.line());
          }
        });
    return new ArrayList<>(nodes.values());
  }

  private static String path(Scalar key) {
    String path = key.text();
    String problem = ZPaths.problem(path);
    if (problem != null) {
      String hint = KEYS.contains(path) ? ". To describe the node above, indent it" : "";
      throw new SeedMistake(key.line(), Texts.quote(path) + " is not a path: " + problem + hint);
    }
    return path;
  }

  public NodeSpec node(Scalar key, Value value) {
    try {
      return value instanceof Fields fields
          ? longForm(key, fields.byName())
          : new NodeSpec(key.text(), data(value), null, null, null, key.line());
    } catch (ZkStoreException | IllegalArgumentException e) {
      throw SeedMistake.at(key.line(), e);
    }
  }

  private NodeSpec longForm(Scalar key, Map<String, Field> fields) {
    fields.forEach(
        (name, field) -> {
          if (!KEYS.contains(name)) {
            throw new SeedMistake(
                field.line(),
                "A node has no %s. %s Give a child by its full path, and put JSON data in quotes"
                    .formatted(Texts.quote(name), Texts.didYouMean(name, KEYS)));
          }
        });
    List<Data> data =
        Stream.of(
                read(fields, "data", YamlSeed::data),
                read(fields, "base64", value -> base64(text(value))),
                read(fields, "file", value -> file(text(value))))
            .filter(Objects::nonNull)
            .toList();
    if (data.size() > 1) {
      throw new ZkStoreException("Give only one of data, base64 and file");
    }
    return new NodeSpec(
        key.text(),
        data.isEmpty() ? null : data.get(0),
        read(fields, "acl", this::acl),
        owner(fields),
        read(fields, "sequence", value -> sequence(text(value))),
        key.line());
  }

  private static <T> @Nullable T read(
      Map<String, Field> fields, String name, Function<Value, T> reader) {
    Field field = fields.get(name);
    try {
      return field == null ? null : reader.apply(field.value());
    } catch (ZkStoreException | IllegalArgumentException e) {
      throw SeedMistake.at(field == null ? 0 : field.line(), e);
    }
  }

  private static Data data(Value value) {
    if (!(value instanceof Scalar scalar)) {
      throw new ZkStoreException("Data must be text. Put JSON, or a list, in quotes");
    }
    return switch (scalar.kind()) {
      case NULL -> Data.NULL;
      case BINARY -> base64(scalar.text());
      case TEXT -> Data.of(scalar.text());
    };
  }

  private static String text(Value value) {
    if (value instanceof Scalar scalar && scalar.kind() != Kind.NULL) {
      return scalar.text();
    }
    throw new ZkStoreException("Expected one value after the colon");
  }

  private static Data base64(String text) {
    try {
      return Data.of(Base64.getDecoder().decode(text.replaceAll("\\s", "")));
    } catch (IllegalArgumentException e) {
      throw new ZkStoreException("This is not Base64: " + e.getMessage(), e);
    }
  }

  private Data file(String name) {
    return files.computeIfAbsent(
        origin.resolveSibling(name.replace('\\', '/')),
        file -> {
          try {
            beforeRead.accept(file);
            return SeedFiles.data(file);
          } catch (IOException e) {
            throw Problems.of("Cannot read %s: %s", Texts.quote(name), e);
          }
        });
  }

  private List<Acl> acl(Value value) {
    List<String> entries =
        value instanceof Items items
            ? items.values().stream().map(YamlSeed::text).toList()
            : SeedAcls.entries(text(value));
    return acls.computeIfAbsent(entries, key -> SeedAcls.parse(key, Set.of()));
  }

  private static @Nullable Long owner(Map<String, Field> fields) {
    NodeMode given = read(fields, "mode", value -> mode(text(value)));
    Long ttl = read(fields, "ttl", value -> ttl(text(value)));
    Long session = read(fields, "session", value -> session(text(value)));
    NodeMode mode = given == null && ttl != null ? NodeMode.TTL : given;
    if ((mode == NodeMode.TTL) != (ttl != null)) {
      throw new ZkStoreException(
          "The mode ttl goes with a ttl such as 30s, and no other mode does");
    } else if (session != null && mode != NodeMode.EPHEMERAL) {
      throw new ZkStoreException("Only a node with mode: ephemeral has a session");
    }
    return mode == null
        ? null
        : Owners.encode(
            mode, session == null ? NodeSpec.OWN_SESSION : session, ttl == null ? 0 : ttl);
  }

  private static NodeMode mode(String text) {
    for (NodeMode mode : NodeMode.values()) {
      if (mode.name().equalsIgnoreCase(text)) {
        return mode;
      }
    }
    throw Problems.of(
        "%s is not a mode. Write one of %s", Texts.quote(text), List.of(NodeMode.values()));
  }

  private static long ttl(String text) {
    long millis = Durations.parse(text).toMillis();
    if (millis < 1 || millis > Owners.MAX_TTL) {
      throw Problems.of("A ttl must be from 1ms to %sms", Owners.MAX_TTL);
    }
    return millis;
  }

  private static long session(String text) {
    try {
      long id = Texts.parseId(text);
      if (Owners.mode(id) == NodeMode.EPHEMERAL) {
        return id;
      }
      throw Problems.of("No session can have the id %s", Texts.hex(id));
    } catch (NumberFormatException e) {
      throw new ZkStoreException(Texts.quote(text) + " is not a session id such as 0x1a", e);
    }
  }

  private static int sequence(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw new ZkStoreException(
          Texts.quote(text) + " is not a sequence number. Write a whole number of 32 bits", e);
    }
  }
}
