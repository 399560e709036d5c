package dev.zkstore.internal.maven;

import dev.zkstore.model.ZkStoreException;

/** Words a failure so that it names the parameter, its value and, through its cause, the fix. */
final class Refusal {
  private Refusal() {}

  static ZkStoreException of(String parameter, String value, RuntimeException cause) {
    return new ZkStoreException(
        "<" + parameter + ">" + value + "</" + parameter + ">: " + cause.getMessage(), cause);
  }
}
