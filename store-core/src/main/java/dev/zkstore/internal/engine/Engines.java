package dev.zkstore.internal.engine;

import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.ZkStore;

/** Starts a store on the engine that its configuration names. */
final class Engines {
  private Engines() {}

  @SuppressWarnings("DoNotCallSuggester")
  static ZkStore start(StoreConfig config) {
    throw new UnsupportedFeatureException("No engine can serve " + config.engine());
  }
}
