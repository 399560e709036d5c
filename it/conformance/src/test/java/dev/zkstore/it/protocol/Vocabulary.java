package dev.zkstore.it.protocol;

import dev.zkstore.it.protocol.Calls.Grant;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Random paths, data, versions and ACLs: mostly valid, and from so few that requests meet. It
 * guesses which nodes exist only to aim better; no result depends on the guess.
 */
final class Vocabulary {
  static final List<String> CREDENTIALS = List.of("amy:a", "bob:b", "amy:other", "plain", "", ":");

  private static final List<String> NAMES = List.of("a", "b", "c", "Aa", "BB", "é", "x y", "...");
  static final List<String> BUILT_IN =
      List.of("/", "/", "/", "/zookeeper", "/zookeeper/quota", "/zookeeper/config");
  static final List<@Nullable String> ODD_PATHS =
      Arrays.asList(
          null,
          "",
          " ",
          "a",
          "a/b",
          "//",
          "//a",
          "/.",
          "/..",
          "/\0",
          "\0",
          "/zookeeper/",
          "/a/../b");
  static final List<String> ODD_ENDINGS =
      List.of(
          "/",
          "//b",
          "/.",
          "/..",
          "/./b",
          "\0",
          "/\0/b",
          "\u0001",
          "\u001f",
          "\u007f",
          "\u009f",
          "\u00a0",
          "\ud7ff",
          "\ue000",
          "\uf8ff",
          "\uf900",
          "\uffef",
          "\ufff0",
          "\ud83d\ude00");
  private static final List<String> VALID_IDS =
      List.of(
          "world anyone",
          "world anyone",
          "world anyone",
          "auth ",
          "auth ignored",
          "digest " + digest("amy:a"),
          "digest " + digest("bob:b"),
          "digest " + digest("plain"),
          "ip 127.0.0.1",
          "ip 127.0.0.0/8",
          "ip 10.0.0.0/8");
  static final List<String> ODD_IDS =
      List.of(
          "world someone",
          "world ",
          "digest :p",
          "digest u:p:",
          "digest u",
          "digest u:",
          "digest a:b:c",
          "digest ",
          "digest u::p",
          "ip 0.0.0.0/0",
          "ip 127.0.0.1/32",
          "ip 127.0.0.2/31",
          "ip 127.0.0.0/31",
          "ip 127.0.0.1/33",
          "ip 127.0.0.1/-1",
          "ip 127.0.0.1/",
          "ip 127.0.0.1/x",
          "ip 127.0.0",
          "ip 127.0.0.256",
          "ip 127.0.0.01",
          "ip +127.0.0.1",
          "ip 127.0.0.1.",
          "ip 1.2.3.4/8/8",
          "ip localhost",
          "ip ",
          "ip ::1",
          "ip ::/0",
          "ip ::1/129",
          "ip 1:2:3:4:5:6:7:8",
          "ip 1:2:3:4:5:6:7",
          "ip 1::2::3",
          "ip ::ffff:127.0.0.1",
          "ip fe80::1%1",
          "ip 12345::",
          "ip 1:2:3:4:5:6:7::",
          "ip :1",
          "ip g::",
          "ip ::ffff:7f00:1",
          "ip :::",
          "ip ::-1",
          "ip 00001::",
          "sasl amy",
          "x509 CN=amy",
          "super ",
          "other x",
          " x",
          "WORLD anyone");

  private final Random random;
  private final List<String> known = new ArrayList<>(List.of("/a"));

  Vocabulary(Random random) {
    this.random = random;
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  <T extends @Nullable Object> T pick(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  int pick(int... values) {
    return values[random.nextInt(values.length)];
  }

  /** A path that is likely to exist. */
  String likelyPath() {
    return chance(8) ? pick(BUILT_IN) : pick(known);
  }

  @Nullable String path() {
    if (chance(5)) {
      return oddPath();
    }
    return chance(12) ? child() : likelyPath();
  }

  /** A path to create, which is then taken to exist with this likelihood. */
  @Nullable String newPath(boolean sequential, int percentSure) {
    if (chance(8)) {
      return oddPath();
    }
    String path = chance(20) ? likelyPath() : child();
    if (chance(sequential ? percentSure / 8 : percentSure)) {
      remember(sequential ? path + "000000000" + random.nextInt(3) : path);
    }
    return path;
  }

  /** A path to delete, which is then mostly taken to be gone. */
  @Nullable String doomedPath() {
    String path = path();
    if (known.size() > 1 && chance(85)) {
      known.remove(path);
    }
    return path;
  }

  void remember(String path) {
    if (!known.contains(path)) {
      known.add(path);
    }
    if (known.size() > 10) {
      known.remove(random.nextInt(known.size()));
    }
  }

  @Nullable String data() {
    return chance(10) ? null : "v".repeat(pick(0, 1, 1, 2, 3, 5, 12, 300));
  }

  int version() {
    return chance(70) ? -1 : pick(0, 0, 0, 1, 1, 2, 3, -2, Integer.MAX_VALUE);
  }

  @Nullable List<Grant> acl(int percentOpen) {
    if (chance(percentOpen)) {
      return Calls.OPEN;
    }
    if (chance(4)) {
      return chance(50) ? null : List.of();
    }
    List<Grant> acl = new ArrayList<>();
    for (int left = pick(1, 1, 2, 3, 4); left > 0; left--) {
      acl.add(!acl.isEmpty() && chance(15) ? pick(acl) : grant());
    }
    return acl;
  }

  private Grant grant() {
    int perms = chance(50) ? pick(31, 31, 31, 1, 30, 15, 0, 63, -1) : random.nextInt(32);
    String[] id = pick(chance(15) ? ODD_IDS : VALID_IDS).split(" ", 2);
    return new Grant(perms, chance(1) ? null : id[0], chance(2) ? null : id[1]);
  }

  private String child() {
    String parent = chance(45) ? "/" : likelyPath();
    if (parent.chars().filter(c -> c == '/').count() > 3) {
      parent = "/";
    }
    String name = chance(75) ? pick(NAMES.subList(0, 3)) : pick(NAMES);
    return (parent.equals("/") ? "" : parent) + "/" + name;
  }

  private @Nullable String oddPath() {
    return chance(40) ? pick(ODD_PATHS) : likelyPath() + pick(ODD_ENDINGS);
  }

  private static String digest(String credential) {
    try {
      return DigestAuthenticationProvider.generateDigest(credential);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
