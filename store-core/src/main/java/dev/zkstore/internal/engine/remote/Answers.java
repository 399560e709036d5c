package dev.zkstore.internal.engine.remote;

import dev.zkstore.ZkStore;
import dev.zkstore.internal.disk.TxnCodec;
import dev.zkstore.internal.engine.StartingRules;
import dev.zkstore.internal.engine.remote.ControlLink.Status;
import dev.zkstore.internal.jute.JuteIn;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.state.State;
import dev.zkstore.model.Txn;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.trace.Trace;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out one connection's calls on the store, on that connection's thread. */
final class Answers implements HostCalls {
  private final ZkStore store;
  private final StartingRules startingRules;
  private final Exports exports;
  private final @Nullable Runnable shutDown;
  private boolean dismissed;

  /** Where the last page of the log ended, which is mostly where the next begins. */
  private Iterator<Txn> cursor = Collections.emptyIterator();

  private List<Long> cursorRange = List.of();

  Answers(ZkStore store, StartingRules rules, Exports exports, @Nullable Runnable shutDown) {
    this.store = store;
    this.startingRules = rules;
    this.exports = exports;
    this.shutDown = shutDown;
  }

  void answerNext(ControlLink link) throws IOException {
    JuteIn request = link.receive();
    JuteOut reply = Status.DONE.frame();
    Object result = null;
    try {
      result = carryOut(request);
      if (result != null && !(result instanceof State)) {
        Payloads.write(reply, exports.share(result));
      }
    } catch (InvocationTargetException e) {
      reply = Status.failure(e.getTargetException());
    } catch (IllegalAccessException | RuntimeException e) {
      reply = Status.failure(e);
    }
    link.send(reply);
    if (result instanceof State tree) {
      TreeDelta.send(link, tree);
    }
  }

  private @Nullable Object carryOut(JuteIn in)
      throws InvocationTargetException, IllegalAccessException {
    Object target = exports.get(in.readInt());
    Method method = Exports.method(in.readText());
    Object[] arguments =
        Arrays.stream(method.getParameterTypes())
            .map(type -> Payloads.read(in, type, Answers::unreadable))
            .toArray();
    return method.invoke(method.getDeclaringClass().isInstance(this) ? this : target, arguments);
  }

  private static Object unreadable(Class<?> type) {
    throw new IllegalStateException("an argument that cannot travel: " + type);
  }

  @Override
  public void shutDown() {
    if (shutDown == null) {
      throw new ZkStoreException("This store belongs to a running build, and ends with it");
    }
    dismissed = true;
    shutDown.run();
  }

  /** Whether the client has asked the store to end. */
  boolean dismissed() {
    return dismissed;
  }

  @Override
  public void resetForTest() {
    startingRules.resetForTest();
  }

  @Override
  public Trace hostsTrace() {
    return store.trace();
  }

  @Override
  public List<Long> logRange() {
    // An engine that has no log refuses here, as it would in process.
    store.log();
    return List.of(store.startingTree().zxid(), store.tree().zxid());
  }

  @Override
  public List<byte[]> logPage(long start, long after, long end) {
    if (store.startingTree().zxid() != start) {
      throw new ZkStoreException("The store was reset after log() was called. Call it again");
    }
    if (!cursorRange.equals(List.of(after, end))) {
      cursor = store.log().iterator();
    }
    cursorRange = List.of();
    List<byte[]> page = new ArrayList<>();
    long last = after;
    for (int bytes = 0; last < end && bytes < ControlLink.PAGE_BYTES && cursor.hasNext(); ) {
      Txn txn = cursor.next();
      if (txn.zxid() > after && txn.zxid() <= end) {
        JuteOut out = new JuteOut(256);
        TxnCodec.write(out, txn, false, 0);
        page.add(out.toByteArray());
        bytes += out.size();
      }
      last = Math.max(last, txn.zxid());
    }
    cursorRange = List.of(last, end);
    return page;
  }

  @Override
  public List<InetSocketAddress> addresses() {
    return store instanceof Keeper keeper ? keeper.entrance().addresses() : List.of();
  }

  @Override
  public boolean admits(long session, boolean canBeReadOnly) {
    return store instanceof Keeper keeper && keeper.entrance().admits(session, canBeReadOnly);
  }

  @Override
  public void observe(Observer observer) {
    throw new UnsupportedOperationException("An observer stays in its own process");
  }
}
