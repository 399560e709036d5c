package dev.zkstore.internal.engine;

import dev.zkstore.internal.state.Edit;
import dev.zkstore.internal.state.State;

/** What a store returns to on {@code reset()}, on every engine. */
public final class Resets {
  private Resets() {}

  /**
   * The first state again, one zxid after the last. A seed's sessions are there by the user's wish,
   * but those of a reopened directory are old clients, and go.
   */
  public static State startingState(State first, boolean reopened, long lastZxid) {
    Edit edit = first.edit();
    if (reopened) {
      first.index().sessions().keySet().forEach(id -> edit.closeSession(id, first.zxid()));
    }
    return edit.state().withZxid(lastZxid + 1);
  }
}
