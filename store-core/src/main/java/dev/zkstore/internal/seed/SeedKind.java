package dev.zkstore.internal.seed;

import java.util.Locale;

/** What a file's name says about it. */
public enum SeedKind {
  /** YAML or JSON. */
  YAML,
  /** A zkCli script. */
  SCRIPT,
  /** Nothing: ZooKeeper's own files are told apart by their content. */
  DATA;

  public static SeedKind of(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.endsWith(".yaml") || lower.endsWith(".yml") || lower.endsWith(".json")) {
      return YAML;
    }
    return lower.endsWith(".zk") ? SCRIPT : DATA;
  }
}
