package dev.zkstore.seed;

import java.nio.file.Path;

/** One layer of a store's starting tree. */
public final class Seed {
  private final String location;

  private Seed(String location) {
    this.location = location;
  }

  /** A file or folder. */
  public static Seed of(Path source) {
    return new Seed(source.toString());
  }

  /** Reads the text form. */
  public static Seed parse(String text) {
    return new Seed(text);
  }

  /** One persistent node. */
  public static Seed node(String path, String text) {
    return new Seed(path + "=" + text);
  }

  @Override
  public String toString() {
    return location;
  }
}
