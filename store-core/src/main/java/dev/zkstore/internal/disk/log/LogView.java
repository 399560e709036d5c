package dev.zkstore.internal.disk.log;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Log;
import dev.zkstore.model.Txn;
import java.util.Iterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;

/** Logs as a lazy sequence of txns, which stops with an exception at damage. */
public final class LogView implements Log {
  private static final long ALL = Long.MAX_VALUE;

  private final DataFiles files;
  private final long after;
  private final long upTo;
  private final Consumer<String> warnings;

  /** All txns of the logs. Torn tails and the like go to {@code warnings}, at each iteration. */
  public LogView(DataFiles files, Consumer<String> warnings) {
    this(files, -1, ALL, warnings);
  }

  /** Exactly the txns after one zxid and up to another. */
  public LogView(DataFiles files, long after, long upTo, Consumer<String> warnings) {
    this.files = files;
    this.after = after;
    this.upTo = upTo;
    this.warnings = warnings;
  }

  @Override
  public Iterator<Txn> iterator() {
    return Spliterators.iterator(new Cursor<>(LogReader::txn, true));
  }

  /** The records with their details, for someone who looks: a gap is then only a warning. */
  public Iterable<LogRecord> records() {
    return () -> Spliterators.iterator(new Cursor<>(LogReader::record, false));
  }

  @Override
  public String toString() {
    return "log of " + files.logs() + (upTo == ALL ? "" : " up to zxid " + Texts.hex(upTo));
  }

  private final class Cursor<T> extends Spliterators.AbstractSpliterator<T> {
    private final LogChain chain = new LogChain(files.logs(), -1);
    private final Function<LogReader, T> take;
    private final boolean refuseGaps;
    private long last = after;
    private String stop = "";

    Cursor(Function<LogReader, T> take, boolean refuseGaps) {
      super(Long.MAX_VALUE, ORDERED);
      this.take = take;
      this.refuseGaps = refuseGaps;
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
      if (last >= upTo) {
        return false;
      }
      boolean found = stop.isEmpty() && chain.next();
      stop = stop.isEmpty() ? judge(found) : stop;
      if (!stop.isEmpty()) {
        throw Problems.of(
            "%s. The txns before that are intact; zkstore verify shows what follows", stop);
      } else if (found) {
        last = chain.zxid();
        action.accept(take.apply(chain.reader()));
      }
      return found;
    }

    /** Why the iteration must stop here, or the empty string. */
    private String judge(boolean found) {
      for (LogEnding ending : chain.passed()) {
        if (ending.isDamage()) {
          return ending.message();
        }
        warnings.accept(ending.message());
      }
      if (!found) {
        return upTo == ALL ? "" : "The " + LogView.this + " ends at " + Texts.hex(last);
      } else if (chain.breaksAfter(last, files)) {
        String problem = chain.reader().outOfSequence(last);
        if (refuseGaps && !files.caughtUpBetween(last, chain.zxid())) {
          return problem;
        }
        warnings.accept(problem);
      }
      return "";
    }
  }
}
