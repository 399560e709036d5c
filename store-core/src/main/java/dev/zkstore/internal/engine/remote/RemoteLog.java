package dev.zkstore.internal.engine.remote;

import dev.zkstore.internal.disk.TxnCodec;
import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.model.Log;
import dev.zkstore.model.Txn;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The txns after {@code start} and up to {@code end}, fetched a page at a time. */
record RemoteLog(RemoteStore store, long start, long end) implements Log {
  @Override
  public Iterator<Txn> iterator() {
    return Stream.iterate(
            pageAfter(start),
            page -> !page.isEmpty(),
            page -> pageAfter(page.get(page.size() - 1).zxid()))
        .flatMap(List::stream)
        .iterator();
  }

  private List<Txn> pageAfter(long zxid) {
    return zxid >= end
        ? List.of()
        : store.logPage(start, zxid, end).stream().map(JuteIn::new).map(TxnCodec::read).toList();
  }

  @Override
  public String toString() {
    return "log of " + store;
  }
}
