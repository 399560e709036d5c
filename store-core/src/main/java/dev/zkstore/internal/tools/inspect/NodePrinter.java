package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.text.IoConsumer;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Node;
import dev.zkstore.model.NodeMode;
import dev.zkstore.model.Stat;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Prints one node in full. */
public final class NodePrinter {
  private NodePrinter() {}

  public static void print(Node node, Format format, IoConsumer<String> out) throws IOException {
    if (format.isJson()) {
      out.accept(json(node).toString());
      return;
    }
    for (Map.Entry<String, String> field : fields(node).entrySet()) {
      out.accept("%-13s %s".formatted(field.getKey(), field.getValue()));
    }
  }

  /** Everything about a node, as printable text by name. */
  static Map<String, String> fields(Node node) {
    Stat stat = node.stat();
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("path", Texts.printable(node.path()));
    fields.put("data", node.data().toString());
    fields.put("mode", Words.mode(node));
    fields.put("acl", Words.acl(node.acl()));
    fields.put("czxid", Texts.hex(stat.czxid()));
    fields.put("mzxid", Texts.hex(stat.mzxid()));
    fields.put("pzxid", Texts.hex(stat.pzxid()));
    fields.put("ctime", Words.time(stat.ctime()));
    fields.put("mtime", Words.time(stat.mtime()));
    fields.put("version", Integer.toString(stat.version()));
    fields.put("cversion", Integer.toString(stat.cversion()));
    fields.put("aversion", Integer.toString(stat.aversion()));
    fields.put("dataLength", Integer.toString(stat.dataLength()));
    fields.put("numChildren", Integer.toString(stat.numChildren()));
    fields.put("nextSequence", Integer.toString(node.nextSequence()));
    return fields;
  }

  /** The path, then the data as given, then the mode and the ACL unless they are the usual ones. */
  static String line(Node node, String data) {
    return Texts.printable(node.path())
        + (data.isEmpty() ? "" : "  " + data)
        + (node.mode() == NodeMode.PERSISTENT ? "" : "  " + Words.mode(node))
        + (node.acl().equals(Acl.OPEN) ? "" : "  acl " + Words.acl(node.acl()));
  }

  static Json json(Node node) {
    Stat stat = node.stat();
    Json json =
        new Json().put("path", node.path()).put("data", node.data()).put("mode", node.mode());
    node.ttl().ifPresent(ttl -> json.put("ttl", ttl.toMillis()));
    return json.put("acl", node.acl())
        .hex("czxid", stat.czxid())
        .hex("mzxid", stat.mzxid())
        .hex("pzxid", stat.pzxid())
        .put("ctime", stat.ctime())
        .put("mtime", stat.mtime())
        .put("version", stat.version())
        .put("cversion", stat.cversion())
        .put("aversion", stat.aversion())
        .hex("ephemeralOwner", stat.ephemeralOwner())
        .put("numChildren", stat.numChildren());
  }
}
