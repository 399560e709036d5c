package dev.zkstore.internal.engine;

import java.net.Inet6Address;
import java.net.InetAddress;

/** What a client is told to connect to. */
public final class ConnectStrings {
  private ConnectStrings() {}

  /** The host by which a client on this machine reaches a socket bound to {@code address}. */
  public static String host(InetAddress address) {
    if (address instanceof Inet6Address) {
      return address.isAnyLocalAddress() || address.isLoopbackAddress()
          ? "[::1]"
          : '[' + address.getHostAddress() + ']';
    }
    return address.isAnyLocalAddress() ? "127.0.0.1" : address.getHostAddress();
  }
}
