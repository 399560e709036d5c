package dev.zkstore.internal.tools.report;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.internal.tools.report.WatchLedger.Lapse;
import dev.zkstore.model.Op;
import dev.zkstore.model.OpType;
import dev.zkstore.model.Txn;
import dev.zkstore.model.Watch.Kind;
import dev.zkstore.model.Write;
import dev.zkstore.trace.Step;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds the changes that a client never heard of, because its watch had fired or been lost and was
 * not set again. It is shown each txn in turn.
 */
final class Unheard {
  /** Clients that close this soon after one another are a test's teardown. */
  private static final long TEARDOWN_MILLIS = 500;

  /** The first change that one watch missed, and how many it missed in all. */
  static final class Miss {
    final Lapse lapse;
    final Txn txn;
    private final OpType type;
    private final String path;
    private int count;

    private Miss(Lapse lapse, Txn txn, OpType type, String path) {
      this.lapse = lapse;
      this.txn = txn;
      this.type = type;
      this.path = path;
    }

    /** What follows the client's name in a sentence. */
    String story() {
      return "did not hear of %s %s at %s%s: %s."
          .formatted(
              type,
              path,
              Texts.hex(txn.zxid()),
              count == 1 ? "" : ", nor of " + Texts.count(count - 1, "later change"),
              reason());
    }

    private String reason() {
      Step end = lapse.end();
      String ending =
          switch (end.kind()) {
            case EVENT -> "fired at " + Texts.hex(end.zxid());
            case EXPIRED -> "was lost with its session";
            default -> "was lost with its connection";
          };
      return "its %s on %s %s and was not set again"
          .formatted(TrafficTable.watchName(lapse.set()), lapse.set().path(), ending);
    }
  }

  private final WatchLedger ledger;
  private final Map<String, List<Lapse>> byPath;
  private final boolean anyRecursive;
  private final IdentityHashMap<Lapse, Miss> misses = new IdentityHashMap<>();
  private boolean pastTheTrace;

  Unheard(WatchLedger ledger) {
    List<Lapse> lapses = ledger.lapses();
    this.ledger = ledger;
    this.byPath = lapses.stream().collect(Collectors.groupingBy(lapse -> lapse.set().path()));
    this.anyRecursive = lapses.stream().anyMatch(lapse -> kind(lapse) == Kind.RECURSIVE);
  }

  void see(Txn txn) {
    pastTheTrace |= txn.cxid() != 0 && ledger.endsBefore(txn.zxid(), txn.session());
    if (byPath.isEmpty() || pastTheTrace) {
      return;
    }
    for (Write write : txn.writes()) {
      if (write.type() != OpType.SET_ACL) {
        change(txn, write.type(), write.path());
      }
    }
    if (txn.op() instanceof Op.CloseSession end) {
      end.ephemerals().forEach(path -> change(txn, OpType.DELETE, path));
    }
  }

  private void change(Txn txn, OpType type, String path) {
    String watched = path;
    for (int up = 0; up < 2 || anyRecursive; up++) {
      for (Lapse lapse : byPath.getOrDefault(watched, List.of())) {
        if (wouldFire(kind(lapse), type, up) && wasListening(lapse, txn)) {
          judge(lapse, txn, type, path);
        }
      }
      if (watched.equals(ZPaths.ROOT)) {
        return;
      }
      watched = ZPaths.parent(watched);
    }
  }

  private void judge(Lapse lapse, Txn txn, OpType type, String path) {
    Miss miss = misses.get(lapse);
    if (!knows(lapse, txn, type, path)) {
      misses.computeIfAbsent(lapse, unused -> new Miss(lapse, txn, type, path)).count++;
    } else if (type == OpType.DELETE && miss != null && miss.path.equals(path)) {
      // It knows that the node is gone, so what the node held is of no concern.
      misses.remove(lapse);
    }
  }

  /** Whether a watch tells of such a change so many levels below its path. */
  private static boolean wouldFire(Kind kind, OpType type, int levels) {
    boolean ofChildren = levels == 1 && type != OpType.SET_DATA;
    return switch (kind) {
      case DATA -> levels == 0;
      case CHILDREN -> ofChildren || (levels == 0 && type == OpType.DELETE);
      case PERSISTENT -> ofChildren || levels == 0;
      case RECURSIVE -> true;
    };
  }

  private static boolean wasListening(Lapse lapse, Txn txn) {
    Step farewell = lapse.peer().presence.farewell;
    boolean teardown =
        txn.op() instanceof Op.CloseSession
            && txn.cxid() != 0
            && farewell != null
            && farewell.time() - txn.time() < TEARDOWN_MILLIS;
    return txn.zxid() > lapse.after() && txn.zxid() <= lapse.peer().presence.untilZxid && !teardown;
  }

  private boolean knows(Lapse lapse, Txn txn, OpType type, String path) {
    long learnt = ledger.knows(lapse.peer(), path, Kind.DATA);
    if (type != OpType.SET_DATA) {
      learnt = Math.max(learnt, ledger.knows(lapse.peer(), path, Kind.CHILDREN));
      learnt = Math.max(learnt, ledger.knows(lapse.peer(), ZPaths.parent(path), Kind.CHILDREN));
    }
    return learnt >= txn.zxid() || txn.session() == lapse.set().session();
  }

  private static Kind kind(Lapse lapse) {
    return lapse.set().watch().orElseThrow();
  }

  /** In the order of their first changes. */
  List<Miss> misses() {
    return misses.values().stream()
        .sorted(
            Comparator.<Miss>comparingLong(miss -> miss.txn.zxid())
                .thenComparingLong(miss -> miss.lapse.set().number()))
        .toList();
  }
}
