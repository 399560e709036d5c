package dev.zkstore;

/** What serves a store's clients. */
public sealed interface Engine {
  /** zkstore's own engine, in this JVM. */
  static Engine embedded() {
    return new Embedded();
  }

  /** zkstore's own engine. */
  record Embedded() implements Engine {}
}
