package dev.zkstore.internal.tools.inspect;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;

/** The forms of output. */
public enum Format {
  /** For people. Long data may be cut short. */
  TEXT,
  /** One JSON object on each line, with nothing left out. */
  JSONL,
  /** The lines of ZooKeeper's LogFormatter. Only logs have this form. */
  ZOOKEEPER;

  public static Format parse(String text) {
    for (Format format : values()) {
      if (format.name().equalsIgnoreCase(text.strip())) {
        return format;
      }
    }
    throw Problems.of(
        "%s is not a format. Use text or jsonl, or zookeeper for a log", Texts.quote(text));
  }

  /** Tells apart the two formats that everything has, and refuses the third. */
  public boolean isJson() {
    if (this == ZOOKEEPER) {
      throw new ZkStoreException("Only a log has the format zookeeper. Use text or jsonl");
    }
    return this == JSONL;
  }
}
