package dev.zkstore;

import dev.zkstore.model.ZkStoreException;

/**
 * The store's engine cannot do what was asked. The JUnit extension aborts the test with this
 * reason.
 */
public final class UnsupportedFeatureException extends ZkStoreException {
  private static final long serialVersionUID = 1;

  /** The message names the feature, the engine and why. */
  public UnsupportedFeatureException(String message) {
    super(message);
  }
}
