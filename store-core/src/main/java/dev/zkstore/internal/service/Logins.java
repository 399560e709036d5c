package dev.zkstore.internal.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkstore.internal.config.AuthSettings;
import dev.zkstore.internal.jute.JuteOut;
import dev.zkstore.internal.wire.OpCode;
import dev.zkstore.internal.wire.Replies;
import dev.zkstore.internal.wire.Request;
import dev.zkstore.model.ErrorCode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import javax.security.sasl.SaslException;

/** How a connection gains identities: auth requests, SASL and client certificates. */
record Logins(AuthSettings settings) {

  /** Answers an auth request or a SASL token. False if the connection must then close. */
  boolean answer(Caller client, int xid, Request.Auth request) {
    if (request.opcode() == OpCode.SASL) {
      return request.credential() != null && answerSasl(client, xid, request.credential());
    }
    boolean accepted = accept(client, request);
    Replies.bare(client.nextFrame(), xid, 0, accepted ? Replies.OK : ErrorCode.AUTH_FAILED.code());
    return accepted;
  }

  void certified(Caller client, String subject) {
    add(client, new Identity("x509", subject), subject.equals(settings.x509SuperUser()));
  }

  private boolean accept(Caller client, Request.Auth request) {
    String scheme = request.scheme();
    if (scheme == null || !settings.schemes().contains(scheme)) {
      return false;
    } else if (!scheme.equals("digest")) {
      return !scheme.equals("sasl") && client.hasScheme(scheme);
    } else if (request.credential() == null) {
      return false;
    }
    String id = digestId(new String(request.credential(), UTF_8));
    add(client, new Identity(scheme, id), id.equals(settings.superDigest()));
    return true;
  }

  private String digestId(String credential) {
    try {
      byte[] hash =
          MessageDigest.getInstance(settings.digestAlgorithm()).digest(credential.getBytes(UTF_8));
      return credential.split(":", 2)[0] + ':' + Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("The algorithm was checked at the start", e);
    }
  }

  private boolean answerSasl(Caller client, int xid, byte[] token) {
    byte[] challenge = null;
    int error = Replies.OK;
    try {
      challenge = settings.saslUsers().isEmpty() ? null : advanceSasl(client, token);
    } catch (SaslException e) {
      if (settings.requiredSchemes().contains("sasl")) {
        error = ErrorCode.SESSION_CLOSED_REQUIRE_SASL_AUTH.code();
      } else if (!settings.allowSaslFailedClients()) {
        error = ErrorCode.AUTH_FAILED.code();
      }
    }
    JuteOut out = client.nextFrame();
    int frame = Replies.begin(out, xid, 0, error);
    out.writeBuffer(challenge).endFrame(frame);
    return error == Replies.OK;
  }

  private byte[] advanceSasl(Caller client, byte[] token) throws SaslException {
    if (client.sasl == null) {
      client.sasl = new SaslExchange(settings.saslUsers());
    }
    byte[] challenge = client.sasl.answer(token);
    String user = client.sasl.user();
    if (user != null) {
      add(client, new Identity("sasl", user), settings.saslSuperUsers().contains(user));
    }
    return challenge;
  }

  private static void add(Caller client, Identity identity, boolean isSuper) {
    if (isSuper) {
      client.identities.add(Identity.SUPER);
    }
    if (client.identities.add(identity)) {
      client.hold(identity.id(), 1);
    }
  }
}
