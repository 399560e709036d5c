package dev.zkstore.internal.config;

import java.net.InetAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** Reads IP addresses without ever looking up a name. */
public final class Addresses {
  private Addresses() {}

  /** The bytes of an IPv4 or IPv6 literal, or null if the text is neither. */
  public static byte @Nullable [] literal(String text) {
    try {
      if (text.indexOf(':') >= 0) {
        // In brackets, the JDK parses a literal or fails.
        return text.indexOf('%') >= 0 ? null : InetAddress.getByName('[' + text + ']').getAddress();
      }
      String[] parts = text.split("\\.", -1);
      byte[] bytes = new byte[parts.length];
      for (int i = 0; i < parts.length; i++) {
        int part = Integer.parseInt(parts[i]);
        if (part < 0 || part > 255) {
          return null;
        }
        bytes[i] = (byte) part;
      }
      return bytes.length == 4 ? bytes : null;
    } catch (NumberFormatException | UnknownHostException e) {
      return null;
    }
  }

  static InetAddress read(SettingsReader reader, String name, String ifAbsent) {
    String text = reader.text(name, ifAbsent);
    boolean local = text.equals("localhost");
    byte[] bytes = local ? new byte[] {127, 0, 0, 1} : literal(text);
    try {
      // The name stays with the address, as a listener takes it for both loopback addresses.
      return InetAddress.getByAddress(local ? text : null, bytes == null ? new byte[0] : bytes);
    } catch (UnknownHostException e) {
      throw SettingsReader.invalid(
          name, text, "an IP address or localhost, since no name is looked up");
    }
  }
}
