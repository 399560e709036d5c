package dev.zkstore.internal.seed;

import dev.zkstore.internal.disk.snapshot.StartingPoint;
import dev.zkstore.internal.state.State;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What a store starts from. Every store with the same seeds shares one.
 *
 * @param keptSessions those of the state's sessions that must never time out
 * @param files all files and folders that were read, also those that a seed refers to
 */
public record Seeded(StartingPoint start, Set<Long> keptSessions, List<Path> files) {
  public static final Seeded EMPTY =
      new Seeded(new StartingPoint(State.EMPTY), Set.of(), List.of());
}
