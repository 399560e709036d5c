package dev.zkstore.internal.service;

import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.AuthorizeCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/** One connection's DIGEST-MD5 exchange, against users from the settings rather than from JAAS. */
final class SaslExchange {
  private final Map<String, String> passwords;
  private final SaslServer server;

  SaslExchange(Map<String, String> passwords) throws SaslException {
    this.passwords = passwords;
    this.server =
        Sasl.createSaslServer("DIGEST-MD5", "zookeeper", "zk-sasl-md5", null, this::handle);
  }

  byte[] answer(byte[] token) throws SaslException {
    try {
      return server.evaluateResponse(token);
    } catch (RuntimeException e) {
      throw new SaslException("A token that the JDK cannot read", e);
    }
  }

  /** The user, once the exchange has succeeded. */
  @Nullable String user() {
    return server.isComplete() ? server.getAuthorizationID() : null;
  }

  private void handle(Callback[] callbacks) {
    String password = null;
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback name) {
        name.setName(name.getDefaultName());
        password = passwords.get(name.getDefaultName());
      } else if (callback instanceof PasswordCallback asked && password != null) {
        asked.setPassword(password.toCharArray());
      } else if (callback instanceof RealmCallback realm) {
        realm.setText(realm.getDefaultText());
      } else if (callback instanceof AuthorizeCallback authorize) {
        authorize.setAuthorized(true);
        authorize.setAuthorizedID(authorize.getAuthenticationID());
      }
    }
  }
}
