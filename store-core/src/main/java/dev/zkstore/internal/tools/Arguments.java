package dev.zkstore.internal.tools;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.ZkStoreException;

/** Values as people type them on a command line. */
public final class Arguments {
  private Arguments() {}

  /**
   * Refuses text that Java could not decode in the system's locale. As a glob it would match
   * nothing, and as data it would be other data.
   *
   * @param name what to call it; the text itself may be a password
   */
  public static String requireDecoded(String name, String text) {
    if (text.indexOf('\uFFFD') >= 0) {
      throw Problems.of(
          "%s has characters that the locale's encoding, %s, cannot read. Type it in UTF-8, under a locale such as LC_ALL=C.UTF-8",
          name, System.getProperty("native.encoding"));
    }
    return text;
  }

  /** A node's path, in which a slash at the end means nothing. */
  public static String nodePath(String text) {
    if (!text.startsWith("/")) {
      throw new ZkStoreException(
          Texts.quote(text) + " is not a node's path: " + ZPaths.problem(text));
    }
    return text.length() > 1 && text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
  }
}
