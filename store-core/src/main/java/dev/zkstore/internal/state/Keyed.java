package dev.zkstore.internal.state;

/** An entry of a {@link Table}. A class rather than an interface, so that a key is a field read. */
public class Keyed {
  public final String name;

  Keyed(String name) {
    this.name = name;
  }
}
