package dev.zkstore.internal.disk.restore;

import dev.zkstore.internal.state.State;
import java.util.List;

/** A restored state, and whatever was odd about its files. */
public record Restored(State state, List<String> warnings) {}
