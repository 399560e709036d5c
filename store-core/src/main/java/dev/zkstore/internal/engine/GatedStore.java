package dev.zkstore.internal.engine;

import dev.zkstore.ZkStore;
import dev.zkstore.fault.Faults;
import dev.zkstore.fault.Firing;
import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.traffic.Entrance;
import dev.zkstore.internal.traffic.Gate;
import dev.zkstore.model.Tree;
import dev.zkstore.model.ZkStoreException;
import dev.zkstore.trace.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a store has from its gate, whatever stands behind that. */
public abstract class GatedStore implements ZkStore, Entrance.Keeper {
  public abstract Gate gate();

  /** 0 or less if there is none. */
  protected abstract int tlsPort();

  protected abstract void write(OutsideWrite write);

  /**
   * What a reset returns to: the first state, one zxid after the last. A seed's sessions are there
   * by the user's wish, but those of a reopened directory are old clients, and go.
   */
  protected static State afterReset(State first, boolean reopened, long lastZxid) {
    Edit edit = first.edit();
    if (reopened) {
      first.index().sessions().keySet().forEach(id -> edit.closeSession(id, first.zxid()));
    }
    return edit.state().withZxid(lastZxid + 1);
  }

  @Override
  public Entrance entrance() {
    return gate();
  }

  @Override
  public int port() {
    return gate().ports.port(0);
  }

  @Override
  public int securePort() {
    if (tlsPort() <= 0) {
      throw new ZkStoreException(
          "This store has no TLS port. Give it the setting secureClientPort, 0 for a free one");
    }
    return tlsPort();
  }

  @Override
  public Optional<Path> directory() {
    return Optional.ofNullable(gate().directory);
  }

  @Override
  public Tree tree() {
    return gate().backend.tree();
  }

  @Override
  public Faults faults() {
    return gate().faults();
  }

  @Override
  public List<Firing> firedFaults() {
    return gate().firings();
  }

  @Override
  public Trace trace() {
    return gate().trace();
  }

  @Override
  public void put(String path, byte[] data) {
    write(OutsideWrite.put(path, data, gate().maxBuffer));
  }

  @Override
  public void delete(String path) {
    write(OutsideWrite.delete(path));
  }
}
