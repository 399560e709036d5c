package dev.zkstore.internal.config;

import dev.zkstore.internal.text.Problems;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings that decide where the server listens and what it lets in.
 *
 * @param securePort -1 if there is none, 0 for a free one
 * @param maxPerAddress 0 for no limit, as for {@code maxConnections}
 * @param words the four-letter words that are allowed; {@code *} for all
 */
public record NetSettings(
    InetAddress address,
    int port,
    InetAddress secureAddress,
    int securePort,
    boolean portUnification,
    @Nullable TlsSettings tls,
    int maxPerAddress,
    int maxConnections,
    int maxFrame,
    List<String> words) {
  /** Where to listen: the plain port, and then the secure one if there is one. */
  public List<InetSocketAddress> addresses() {
    InetSocketAddress plain = new InetSocketAddress(address, port);
    return securePort < 0
        ? List.of(plain)
        : List.of(plain, new InetSocketAddress(secureAddress, securePort));
  }

  /** {@code port} is the builder's, which the setting {@code clientPort} may stand in for. */
  public static NetSettings read(SettingsReader reader, int port) {
    int clientPort = (int) reader.number("clientPort", port, 0, 65535);
    if (port != 0 && clientPort != port) {
      throw Problems.of(
          "The port is %s but the setting clientPort is %s. Give only one", port, clientPort);
    }
    int securePort = (int) reader.number("secureClientPort", -1, 0, 65535);
    boolean unified = reader.flag("client.portUnification", false);
    List<String> words = reader.list("4lw.commands.whitelist");
    InetAddress address = Addresses.read(reader, "clientPortAddress", "localhost");
    return new NetSettings(
        address,
        clientPort,
        Addresses.read(reader, "secureClientPortAddress", "localhost"),
        securePort,
        unified,
        reader.isEmpty() ? null : TlsSettings.read(reader, securePort >= 0 || unified),
        reader.integer("maxClientCnxns", 0, 0),
        reader.integer("maxCnxns", 0, 0),
        reader.integer("jute.maxbuffer", 0xfffff, 1),
        words == null ? List.of("*") : words);
  }
}
