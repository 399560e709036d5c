package dev.zkstore.internal.engine.apache;

import static dev.zkstore.internal.disk.Zxids.epoch;

import dev.zkstore.internal.disk.Zxids;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Txn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Finds the committed txns in the members' logs.
 *
 * <p>A txn that a majority has logged survives every election, and a server acknowledges no other.
 * So that txn is committed, with all that lead up to it. One that only a minority has logged may
 * still be cut off, or stay in its log for ever without having happened.
 */
final class Majority {
  private static final long NONE = -1;

  private final List<MemberLog> logs;
  private long last;

  /** Follows these {@code version-2} folders from a zxid on. */
  Majority(List<Path> folders, long startZxid) {
    logs = folders.stream().map(folder -> new MemberLog(folder, startZxid)).toList();
    last = startZxid;
  }

  /** Hands on, in order, the txns that were committed since the last call. */
  void advance(Consumer<Txn> sink) {
    boolean more = true;
    while (more) {
      more = false;
      for (MemberLog log : logs) {
        more |= log.read(last);
      }
      // Where an epoch ended is judged only on whole logs.
      for (long target = target();
          target != NONE && (!more || epoch(target) == epoch(last));
          target = target()) {
        List<Txn> path = pathTowards(target);
        if (path.isEmpty() && more) {
          break;
        } else if (path.isEmpty()) {
          throw Problems.of(
              "No member's log leads from zxid %s to %s. Were log files deleted from %s?",
              Texts.hex(last), Texts.hex(target), logs);
        }
        path.forEach(sink);
        last = path.get(path.size() - 1).zxid();
        logs.forEach(log -> log.dropUpTo(last));
      }
    }
  }

  /** The highest zxid that a majority has reached, in the first epoch that has one. */
  private long target() {
    NavigableMap<Long, List<Long>> reached = new TreeMap<>();
    for (MemberLog log : logs) {
      Map<Long, Long> highest = new HashMap<>();
      log.pending().forEach(txn -> highest.put(epoch(txn.zxid()), txn.zxid()));
      highest.forEach((e, zxid) -> reached.computeIfAbsent(e, key -> new ArrayList<>()).add(zxid));
    }
    for (List<Long> zxids : reached.values()) {
      if (zxids.size() > logs.size() / 2) {
        zxids.sort(Comparator.reverseOrder());
        return zxids.get(logs.size() / 2);
      }
    }
    return NONE;
  }

  /**
   * The txns that come next, or none if no log has them. Only a log that runs on into the target's
   * epoch knows where earlier ones ended, and one that caught up by snapshot lacks their ends.
   */
  private List<Txn> pathTowards(long target) {
    Comparator<List<Txn>> byEarlierEpochs =
        Comparator.comparingLong(
            run -> run.stream().filter(txn -> epoch(txn.zxid()) < epoch(target)).count());
    return logs.stream()
        .map(log -> unbrokenRun(log, target))
        .filter(run -> !run.isEmpty() && epoch(run.get(run.size() - 1).zxid()) == epoch(target))
        .max(byEarlierEpochs.thenComparing(List::size))
        .orElse(List.of());
  }

  private List<Txn> unbrokenRun(MemberLog log, long target) {
    List<Txn> run = new ArrayList<>();
    long end = last;
    for (Txn txn : log.pending()) {
      long zxid = txn.zxid();
      boolean follows = Zxids.follows(end, zxid);
      if (!follows || zxid > target) {
        break;
      }
      run.add(txn);
      end = zxid;
    }
    return run;
  }
}
