package dev.zkstore.internal.text;

import org.jspecify.annotations.Nullable;

/** ZooKeeper's paths. The root is {@code /}. */
public final class ZPaths {
  public static final String ROOT = "/";
  public static final String ZOOKEEPER = "/zookeeper";
  public static final String QUOTA = "/zookeeper/quota";
  public static final String CONFIG = "/zookeeper/config";

  private ZPaths() {}

  /** Why ZooKeeper would refuse this path, or null if it is valid. */
  public static @Nullable String problem(String path) {
    int length = path.length();
    if (length == 0 || path.charAt(0) != '/') {
      return "it must start with /";
    }
    if (length > 1 && path.charAt(length - 1) == '/') {
      return "it must not end with /";
    }
    int start = 1;
    for (int i = 1; i <= length && length > 1; i++) {
      char c = i == length ? '/' : path.charAt(i);
      if (c == '/') {
        if (i - start <= 2 && path.regionMatches(start, "..", 0, i - start)) {
          return i == start ? "it has an empty segment" : "it has a . or .. segment";
        }
        start = i + 1;
      } else if (c < 0x20 || (c >= 0x7f && isForbidden(c))) {
        return "ZooKeeper forbids the character U+" + String.format("%04X", (int) c);
      }
    }
    return null;
  }

  /** The path, unless ZooKeeper would refuse it. */
  public static String valid(String path) {
    String problem = problem(path);
    if (problem != null) {
      throw Problems.of("\"%s\" is not a valid path: %s", path, problem);
    }
    return path;
  }

  private static boolean isForbidden(char c) {
    return c <= 0x9f || (c >= 0xd800 && c <= 0xf8ff) || c >= 0xfff0;
  }

  /** Whether this is one of the nodes that every server has and no client may delete. */
  public static boolean isBuiltIn(String path) {
    return path.equals(ROOT) || path.equals(ZOOKEEPER) || path.equals(QUOTA) || path.equals(CONFIG);
  }

  public static String parent(String path) {
    int slash = path.lastIndexOf('/');
    return slash <= 0 ? ROOT : path.substring(0, slash);
  }

  public static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public static String child(String parent, String name) {
    return parent.length() <= 1 ? ROOT + name : parent + '/' + name;
  }

  /** Where a path leads whose root is {@code top}, as under a chroot. */
  public static String under(String top, String path) {
    return top.equals(ROOT) ? path : path.equals(ROOT) ? top : top + path;
  }

  /** Whether {@code path} is {@code top} or lies below it. */
  public static boolean isWithin(String path, String top) {
    return path.startsWith(top)
        && (path.length() == top.length() || top.length() == 1 || path.charAt(top.length()) == '/');
  }
}
