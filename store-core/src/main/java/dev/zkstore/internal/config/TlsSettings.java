package dev.zkstore.internal.config;

import dev.zkstore.model.ZkStoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings of TLS.
 *
 * @param trustStore null for the JVM's own
 * @param clientAuth need, want or none
 */
public record TlsSettings(
    Store keyStore,
    @Nullable Store trustStore,
    String clientAuth,
    String protocol,
    @Nullable List<String> enabledProtocols,
    @Nullable List<String> cipherSuites) {
  /** A key store or trust store; {@code setting} is the start of its settings' names. */
  public record Store(
      String setting,
      String location,
      String password,
      @Nullable String passwordPath,
      @Nullable String type) {}

  static @Nullable TlsSettings read(SettingsReader reader, boolean wanted) {
    Store keyStore = store(reader, "ssl.keyStore");
    Store trustStore = store(reader, "ssl.trustStore");
    String clientAuth = reader.choice("ssl.clientAuth", List.of("need", "want", "none"));
    String protocol = reader.text("ssl.protocol", "TLS");
    List<String> protocols = reader.list("ssl.enabledProtocols");
    List<String> suites = reader.list("ssl.ciphersuites");
    if (wanted != (keyStore != null)) {
      throw new ZkStoreException(
          "TLS needs both ssl.keyStore.location and a port: secureClientPort (0 for a free one) or client.portUnification=true");
    }
    return keyStore == null
        ? null
        : new TlsSettings(keyStore, trustStore, clientAuth, protocol, protocols, suites);
  }

  private static @Nullable Store store(SettingsReader reader, String setting) {
    String location = reader.text(setting + ".location");
    String password = reader.text(setting + ".password", "");
    String passwordPath = reader.text(setting + ".passwordPath");
    String type = reader.text(setting + ".type");
    return location == null ? null : new Store(setting, location, password, passwordPath, type);
  }
}
