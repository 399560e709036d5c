package dev.zkstore.internal.engine.embedded;

import dev.zkstore.internal.config.TlsSettings;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.traffic.Transport;
import dev.zkstore.model.ZkStoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.Locale;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;

/** One store's keys and trusted certificates. */
final class Tls {
  private final TlsSettings settings;
  private final SSLContext context;

  Tls(TlsSettings settings) {
    this.settings = settings;
    try {
      KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
      keys.init(load(settings.keyStore(), true), password(settings.keyStore()));
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(settings.trustStore() == null ? null : load(settings.trustStore(), false));
      context = SSLContext.getInstance(settings.protocol());
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      // A wrong protocol or cipher suite should fail the start, and not each client.
      newEngine();
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw Problems.of("Cannot set up TLS: %s. Check the ssl.* settings", e);
    }
  }

  Transport over(SocketChannel channel, ByteBuffer alreadyRead) {
    return new TlsTransport(channel, newEngine(), alreadyRead);
  }

  private SSLEngine newEngine() {
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(false);
    if (settings.clientAuth().equals("need")) {
      engine.setNeedClientAuth(true);
    } else {
      engine.setWantClientAuth(settings.clientAuth().equals("want"));
    }
    if (settings.enabledProtocols() != null) {
      engine.setEnabledProtocols(settings.enabledProtocols().toArray(String[]::new));
    }
    if (settings.cipherSuites() != null) {
      engine.setEnabledCipherSuites(settings.cipherSuites().toArray(String[]::new));
    }
    return engine;
  }

  private static KeyStore load(TlsSettings.Store store, boolean needsKey) {
    String type = store.type() != null ? store.type() : store.location().replaceAll(".*\\.", "");
    try {
      KeyStore loaded =
          type.toLowerCase(Locale.ROOT).equals("pem")
              ? Pem.read(Path.of(store.location()), password(store))
              : KeyStore.getInstance(Path.of(store.location()).toFile(), password(store));
      boolean hasKey = false;
      for (String alias : Collections.list(loaded.aliases())) {
        hasKey |= loaded.isKeyEntry(alias);
      }
      if (needsKey ? !hasKey : loaded.size() == 0) {
        throw new IOException("it holds no " + (needsKey ? "private key" : "certificate"));
      }
      return loaded;
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new ZkStoreException(
          "Cannot read %s.location %s: %s. It must be a JKS, PKCS12 or PEM file that %1$s.password opens"
              .formatted(store.setting(), Texts.quote(store.location()), e.getMessage()),
          e);
    }
  }

  private static char[] password(TlsSettings.Store store) throws IOException {
    return (store.passwordPath() == null
            ? store.password()
            : Files.readString(Path.of(store.passwordPath())).lines().findFirst().orElse(""))
        .toCharArray();
  }
}
