package dev.zkstore.internal.client;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import dev.zkstore.model.ZkStoreException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A client's {@code host:port,host:port/chroot}.
 *
 * @param hosts the part before the chroot
 * @param addresses unresolved, in the given order
 * @param chroot the root if there is none
 */
public record ConnectString(String hosts, List<InetSocketAddress> addresses, String chroot) {
  private static final int DEFAULT_PORT = 2181;

  /**
   * As in ZooKeeper's client, the last colon of an IPv6 address with no brackets begins the port.
   */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?:\\[([\\w:.%-]+)]|([\\w.-]*|[\\w:.%-]+(?<![^:]:|^:)(?=:\\d*$)))(?::(\\d{1,5})?)?");

  public static ConnectString parse(String text) {
    int slash = text.indexOf('/');
    String chroot = slash < 0 ? ZPaths.ROOT : text.substring(slash).strip();
    List<String> hosts = new ArrayList<>();
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (String host : (slash < 0 ? text : text.substring(0, slash)).split(",", -1)) {
      if (host.isBlank()) {
        continue;
      }
      Matcher address = ADDRESS.matcher(host.strip());
      int port =
          !address.matches()
              ? 0
              : address.group(3) == null ? DEFAULT_PORT : Integer.parseInt(address.group(3));
      if (port < 1 || port > 65535) {
        throw refusal(text);
      }
      hosts.add(address.group());
      String name = address.group(1) != null ? address.group(1) : address.group(2);
      addresses.add(InetSocketAddress.createUnresolved(name, port));
    }
    if (hosts.isEmpty() || ZPaths.problem(chroot) != null) {
      throw refusal(text);
    }
    return new ConnectString(String.join(",", hosts), List.copyOf(addresses), chroot);
  }

  private static ZkStoreException refusal(String text) {
    return Problems.of(
        "%s is not a connect string. Write host:port,[::1]:port and perhaps a /chroot",
        Texts.quote(text));
  }
}
