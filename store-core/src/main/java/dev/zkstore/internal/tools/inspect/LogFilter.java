package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.disk.restore.Point;
import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Selects txns. A txn must meet every kind of condition that was given, and any one of each kind.
 */
public final class LogFilter {
  private final List<Glob> paths = new ArrayList<>();
  private final Set<OpType> types = EnumSet.noneOf(OpType.class);
  private final Set<Long> sessions;
  private final Point from;
  private final Point to;

  /**
   * Reads conditions as users write them. A path is a glob, and selects what is below its matches
   * too. Both ends of the range are included, and each is a zxid or an instant.
   */
  public LogFilter(
      List<String> paths,
      List<String> ops,
      List<String> sessions,
      @Nullable String from,
      @Nullable String to) {
    this.sessions = sessions.stream().map(LogFilter::session).collect(Collectors.toSet());
    this.from = from == null ? Point.zxid(0) : Point.parse(from);
    this.to = to == null ? Point.latest() : Point.parse(to);
    checkRange();
    paths.forEach(this::addPath);
    ops.forEach(op -> types.addAll(types(op.strip())));
  }

  private void checkRange() {
    if (from instanceof Point.Latest) {
      throw new ZkStoreException("A range cannot begin at latest. Give a zxid or a time");
    } else if ((from instanceof Point.AtZxid a
            && to instanceof Point.AtZxid b
            && a.value() > b.value())
        || (from instanceof Point.AtInstant c
            && to instanceof Point.AtInstant d
            && c.value().isAfter(d.value()))) {
      throw Problems.of("The range is empty: %s is after %s", from, to);
    }
  }

  private void addPath(String glob) {
    String top = glob.endsWith("/") ? glob.substring(0, glob.length() - 1) : glob;
    paths.add(Glob.ofPaths(glob.equals("/") ? glob : top, ZkStoreException::new));
    paths.add(new Glob(top + "/**"));
  }

  private static long session(String text) {
    try {
      return Texts.parseId(text.strip());
    } catch (NumberFormatException e) {
      throw new ZkStoreException(
          Texts.quote(text) + " is not a session id. Write it as in 0x100000a3f2b0000", e);
    }
  }

  private static Set<OpType> types(String name) {
    for (OpType type : OpType.values()) {
      if (type.toString().equalsIgnoreCase(name)) {
        return switch (type) {
          case CREATE ->
              EnumSet.of(type, OpType.CREATE2, OpType.CREATE_CONTAINER, OpType.CREATE_TTL);
          case DELETE -> EnumSet.of(type, OpType.DELETE_CONTAINER);
          default -> EnumSet.of(type);
        };
      }
    }
    throw Problems.of(
        "%s is not an operation. Use one of %s",
        Texts.quote(name), Arrays.toString(OpType.values()));
  }

  /** A zxid up to which nothing is selected. */
  long afterZxid() {
    return from instanceof Point.AtZxid first ? Math.max(0, first.value() - 1) : 0;
  }

  /** Whether this txn, and so all that follow, are past the range. */
  boolean isPast(Txn txn) {
    return compare(txn, to) > 0;
  }

  /** Whether the range ends with this txn, so that the next, perhaps damaged, need not be read. */
  boolean isLast(Txn txn) {
    return to instanceof Point.AtZxid last && txn.zxid() == last.value();
  }

  /** Whether a txn that is not past the range is selected. A multi is if any of its parts is. */
  boolean selects(Txn txn) {
    if (compare(txn, from) < 0 || !(sessions.isEmpty() || sessions.contains(txn.session()))) {
      return false;
    }
    boolean anyType = types.isEmpty() || types.contains(txn.op().type());
    if (anyType && paths.isEmpty()) {
      return true;
    }
    return txn.ops().stream()
        .anyMatch(op -> (anyType || types.contains(op.type())) && isOnPath(op));
  }

  private boolean isOnPath(Op op) {
    return paths.isEmpty()
        || (op instanceof Op.OnNode onNode && fits(onNode.path()))
        || (op instanceof Op.CloseSession close
            && close.ephemerals().stream().anyMatch(this::fits));
  }

  private boolean fits(String path) {
    return paths.stream().anyMatch(glob -> glob.matches(path));
  }

  /** Every txn comes before the latest point. */
  private static int compare(Txn txn, Point point) {
    if (point instanceof Point.AtInstant at) {
      return Instant.ofEpochMilli(txn.time()).compareTo(at.value());
    }
    return point instanceof Point.AtZxid at ? Long.compare(txn.zxid(), at.value()) : -1;
  }
}
