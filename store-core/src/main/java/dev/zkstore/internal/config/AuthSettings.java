package dev.zkstore.internal.config;

import dev.zkstore.internal.text.Problems;
import dev.zkstore.model.ZkStoreException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings that decide who a client is and what it may do.
 *
 * @param schemes those that an ACL may name, besides world and auth
 * @param saslUsers passwords by user name; empty if the server has no SASL
 * @param requiredSchemes a connection needs an identity of one of these, if there are any
 */
public record AuthSettings(
    boolean skipAcl,
    List<String> schemes,
    String digestAlgorithm,
    @Nullable String superDigest,
    Map<String, String> saslUsers,
    List<String> saslSuperUsers,
    boolean allowSaslFailedClients,
    @Nullable String x509SuperUser,
    List<String> requiredSchemes) {
  private static final String PROVIDERS = "org.apache.zookeeper.server.auth.";

  private static final AuthSettings DEFAULTS = parse(new SettingsReader(Map.of()), false);

  public static AuthSettings read(SettingsReader reader, boolean tls) {
    return reader.isEmpty() ? DEFAULTS : parse(reader, tls);
  }

  private static AuthSettings parse(SettingsReader reader, boolean tls) {
    List<String> schemes = schemes(reader, tls);
    Map<String, String> saslUsers = reader.family("sasl.user.");
    if (reader.flag("fips-mode", false) && !saslUsers.isEmpty()) {
      throw new ZkStoreException(
          "With fips-mode=true ZooKeeper refuses DIGEST-MD5, so no sasl.user could log in. Remove one of them");
    }
    List<String> superUsers = new ArrayList<>(reader.family("superUser.").values());
    String superUser = reader.text("superUser");
    if (superUser != null) {
      superUsers.add(superUser);
    }
    return new AuthSettings(
        reader.flag("skipACL", false),
        schemes,
        digestAlgorithm(reader),
        reader.text("DigestAuthenticationProvider.superDigest"),
        saslUsers,
        superUsers,
        reader.flag("allowSaslFailedClients", false),
        reader.text("X509AuthenticationProvider.superUser"),
        requiredSchemes(reader, schemes));
  }

  private static List<String> schemes(SettingsReader reader, boolean tls) {
    List<String> schemes = new ArrayList<>(tls ? List.of("ip", "x509") : List.of("ip"));
    if (reader.flag("DigestAuthenticationProvider.enabled", true)) {
      schemes.add("digest");
    }
    for (Map.Entry<String, String> provider : reader.family("authProvider.").entrySet()) {
      schemes.add(
          switch (provider.getValue()) {
            case PROVIDERS + "SASLAuthenticationProvider" -> "sasl";
            case PROVIDERS + "X509AuthenticationProvider" -> "x509";
            case PROVIDERS + "DigestAuthenticationProvider" -> "digest";
            case PROVIDERS + "IPAuthenticationProvider" -> "ip";
            default ->
                throw SettingsReader.invalid(
                    "authProvider." + provider.getKey(),
                    provider.getValue(),
                    PROVIDERS
                        + "SASLAuthenticationProvider, or the X509, Digest or IP one. Other"
                        + " providers need engine=apache");
          });
    }
    return schemes;
  }

  private static String digestAlgorithm(SettingsReader reader) {
    String name = "DigestAuthenticationProvider.digestAlg";
    String algorithm = reader.text(name);
    try {
      return algorithm == null ? "SHA1" : MessageDigest.getInstance(algorithm).getAlgorithm();
    } catch (NoSuchAlgorithmException e) {
      throw SettingsReader.invalid(
          name, String.valueOf(algorithm), "a digest that this JVM has, such as SHA1 or SHA-256");
    }
  }

  private static List<String> requiredSchemes(SettingsReader reader, List<String> schemes) {
    List<String> listed = reader.list("enforce.auth.schemes");
    boolean enforced = reader.flag("enforce.auth.enabled", false);
    if (reader.flag("sessionRequireClientSASLAuth", false)) {
      listed = List.of("sasl");
    } else if (!enforced) {
      return List.of();
    }
    if (listed == null || listed.isEmpty() || !schemes.containsAll(listed)) {
      throw Problems.of(
          "Authentication is required with %s, but the schemes that are on are %s. For sasl, set authProvider.1=%sSASLAuthenticationProvider",
          listed == null ? "no enforce.auth.schemes" : listed, schemes, PROVIDERS);
    }
    return listed;
  }
}
