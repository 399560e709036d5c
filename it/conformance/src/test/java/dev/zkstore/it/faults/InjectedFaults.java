package dev.zkstore.it.faults;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.Fault;
import dev.zkstore.fault.FaultRule;
import dev.zkstore.fault.Operation;
import java.time.Duration;

/** The network as zkstore's fault rules play it. */
final class InjectedFaults implements Network {
  private final ZkStore store = ZkStore.builder().start();

  @Override
  public String address() {
    return store.connectString();
  }

  @Override
  public String directAddress() {
    return store.connectString();
  }

  @Override
  public void loseRequest(String path) {
    once(Fault.loseRequest(), path);
  }

  @Override
  public void loseReply(String path) {
    once(Fault.loseReply(), path);
  }

  @Override
  public void delay(String path, Duration by) {
    once(Fault.delay(by), path);
  }

  @Override
  public Runnable hold(String path) {
    return once(Fault.hold(), path)::release;
  }

  @Override
  public void disconnect(long session) {
    store.faults().disconnect(session);
  }

  @Override
  public Runnable partition(long session) {
    return store.faults().partition(session)::release;
  }

  private FaultRule once(Fault fault, String path) {
    return store.faults().inject(fault.op(Operation.CREATE).path("**" + path).times(1));
  }

  @Override
  public void close() {
    store.close();
  }
}
