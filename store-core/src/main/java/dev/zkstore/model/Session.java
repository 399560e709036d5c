package dev.zkstore.model;

import dev.zkstore.internal.text.Texts;
import java.time.Duration;
import java.util.List;

/**
 * A session that has neither been closed nor expired.
 *
 * @param id the id that its client knows it by
 * @param timeout the timeout that was agreed when it was created
 * @param ephemerals the paths of the nodes that it owns, sorted
 */
public record Session(long id, Duration timeout, List<String> ephemerals) {
  /** Copies the list. */
  public Session {
    ephemerals = List.copyOf(ephemerals);
  }

  @Override
  public String toString() {
    return "session "
        + Texts.hex(id)
        + (ephemerals.isEmpty() ? "" : " owning " + Texts.printable(ephemerals.toString()));
  }
}
