package dev.zkstore.internal.engine.apache;

import dev.zkstore.Engine;
import dev.zkstore.UnsupportedFeatureException;
import dev.zkstore.internal.client.Credentials;
import dev.zkstore.internal.config.NetSettings;
import dev.zkstore.internal.config.ServiceSettings;
import dev.zkstore.internal.config.SettingRefusal;
import dev.zkstore.internal.config.SettingsReader;
import dev.zkstore.internal.engine.StoreConfig;
import dev.zkstore.internal.seed.nodes.SeedAcls;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;

/** The user's settings over zkstore's defaults, in the forms that a real server reads. */
final class MemberSettings {
  static final String LOOPBACK = "127.0.0.1";

  private static final String SASL_USER = "sasl.user.";
  private static final String DIGESTS = "DigestAuthenticationProvider.";
  private static final String MAX_BUFFER = "jute.maxbuffer";
  private static final int FINE_TICK = 200;
  private static final int INIT_LIMIT_MILLIS = 30_000;
  private static final int SYNC_LIMIT_MILLIS = 20_000;

  /** What only zoo.cfg can say. */
  private static final List<String> CONFIG_NAMES =
      List.of(
          """
          dataLogDir clientPort clientPortAddress secureClientPort secureClientPortAddress tickTime
          maxClientCnxns minSessionTimeout maxSessionTimeout initLimit syncLimit electionAlg
          localSessionsEnabled localSessionsUpgradingEnabled clientPortListenBacklog syncEnabled
          connectToLearnerMasterLimit quorumListenOnAllIPs observerMasterPort standaloneEnabled
          reconfigEnabled autopurge.snapRetainCount autopurge.purgeInterval sslQuorum
          portUnification sslQuorumReloadCertFiles\
          """
              .split("\\s"));

  /** System properties that have no prefix. */
  private static final List<String> BARE_NAMES =
      List.of(
          MAX_BUFFER,
          "znode.container.checkIntervalMs",
          "znode.container.maxPerMinute",
          "znode.container.maxNeverUsedIntervalMs",
          "readonlymode.enabled",
          "java.security.auth.login.config");

  /** ZooKeeper takes any other word for these as the default, in silence. */
  private static final List<String> YES_OR_NO = List.of("forceSync", "skipACL", "leaderServes");

  private static final Pattern TRUE_OR_FALSE =
      Pattern.compile(
          ".*[eE]nabled|enforceQuota|fips-mode|allowSaslFailedClients|sessionRequireClientSASLAuth"
              + "|client\\.portUnification|admin\\.enableServer");

  /** Names that ZooKeeper, or a provider, puts together at run time. */
  private static final Pattern FAMILIES =
      Pattern.compile(
          "(ssl|authProvider|metricsProvider|quorum|superUser|jvm\\.pause|sasl\\.user)\\..+");

  /** Only a majority of equal voters, known in advance, tells which txns are committed. */
  private static final Pattern MEMBERSHIP =
      Pattern.compile("(server|group|weight)\\.\\d+|peerType|dynamicConfigFile|oraclePath");

  final Engine.Apache engine;
  final ServerClassPath classPath;
  private final Map<String, String> user = new LinkedHashMap<>();
  private final SettingsReader reader = new SettingsReader(user);
  private final NetSettings relay;
  private final ServiceSettings timeouts;
  private final boolean durable;
  private final String operator = "zkstore:" + UUID.randomUUID();

  MemberSettings(StoreConfig config, Engine.Apache engine) {
    this.engine = engine;
    classPath = ServerClassPath.of(engine, config.classLoader());
    user.putAll(config.settings());
    durable = config.dataDir() != null;
    Set<String> known = new TreeSet<>(CONFIG_NAMES);
    known.addAll(BARE_NAMES);
    if (!known.containsAll(user.keySet())) {
      known.addAll(classPath.mentionedProperties());
    }
    for (String name : config.settings().keySet()) {
      check(name, known, classPath.version());
      if (YES_OR_NO.contains(name)) {
        user.put(name, reader.flag(name, false) ? "yes" : "no");
      } else if (TRUE_OR_FALSE.matcher(name).matches()) {
        user.put(name, Boolean.toString(reader.flag(name, false)));
      }
    }
    if (reader.flag("admin.enableServer", false) && !classPath.hasAdminServer()) {
      // ZooKeeper would log one warning and go on without it.
      throw new ZkStoreException(
          "The setting admin.enableServer needs org.eclipse.jetty:jetty-server and jetty-servlet"
              + " 9.4, and com.fasterxml.jackson.core:jackson-databind. Add them, with their"
              + " dependencies, as the engine's jars");
    }
    Map<String, String> forRelay = new HashMap<>(user);
    forRelay.keySet().retainAll(List.of("clientPort", "clientPortAddress", MAX_BUFFER));
    String limit = "-D" + MAX_BUFFER + "=";
    engine.jvmOptions().stream()
        .filter(option -> option.startsWith(limit))
        .forEach(option -> forRelay.put(MAX_BUFFER, option.substring(limit.length())));
    relay = NetSettings.read(new SettingsReader(forRelay), config.port());
    timeouts = ServiceSettings.read(reader);
  }

  private static void check(String name, Set<String> known, String version) {
    if (name.equals("dataDir")) {
      throw new SettingRefusal(
          name, "dataDir is not a setting here. Use the builder's dataDir(Path)");
    } else if (name.startsWith(SASL_USER) && !name.matches("[\\w.$-]+")) {
      throw new UnsupportedFeatureException(
          "The apache engine cannot take the setting %s: a JAAS file allows only letters, digits and _ . $ - in a user's name"
              .formatted(Texts.quote(name)));
    } else if (MEMBERSHIP.matcher(name).matches()) {
      throw new UnsupportedFeatureException(
          "The apache engine cannot take the setting %s: it lays out the ensemble itself. Use members=N"
              .formatted(name));
    } else if (!known.contains(name) && !FAMILIES.matcher(name).matches()) {
      throw new SettingRefusal(
          name,
          "ZooKeeper %s has no setting %s. %s To pass a property unchecked, use the engine's jvmOption=-Dzookeeper.NAME=VALUE"
              .formatted(version, Texts.quote(name), Texts.didYouMean(name, known)));
    }
  }

  /** Where the relay listens for this member. Members themselves take clients on loopback only. */
  InetSocketAddress clientAddress(int id) {
    return new InetSocketAddress(relay.address(), id == 1 ? relay.port() : 0);
  }

  boolean hasSecurePort() {
    return user.containsKey("secureClientPort");
  }

  /** Whether clients may speak TLS, which the relay cannot read. */
  boolean allowsTls() {
    return hasSecurePort() || Boolean.parseBoolean(user.get("client.portUnification"));
  }

  /** The first member's; 0 for a free one. */
  int securePort() {
    return (int) reader.number("secureClientPort", 0, 0, 65535);
  }

  /** The longest request that the members take. */
  int maxFrame() {
    return relay.maxFrame();
  }

  /** A member's zoo.cfg, but for its own ports and folder. */
  Map<String, String> zooCfg(int id) {
    int tick = timeouts.tickTime() == 0 ? FINE_TICK : timeouts.tickTime();
    Map<String, String> config = new LinkedHashMap<>();
    config.put("tickTime", Integer.toString(tick));
    config.put("initLimit", Integer.toString(Math.max(10, INIT_LIMIT_MILLIS / tick)));
    config.put("syncLimit", Integer.toString(Math.max(5, SYNC_LIMIT_MILLIS / tick)));
    config.put("maxClientCnxns", "0");
    if (hasSecurePort()) {
      config.put("secureClientPortAddress", LOOPBACK);
    }
    if (user.containsKey("metricsProvider.className")) {
      config.put("metricsProvider.httpHost", LOOPBACK);
    }
    config.putAll(given(id));
    config.put("minSessionTimeout", Integer.toString(Math.max(1, timeouts.minSessionTimeout())));
    config.put("maxSessionTimeout", Integer.toString(timeouts.maxSessionTimeout()));
    return config;
  }

  /** A member's system properties. Some are read before zoo.cfg is, so the user's go here too. */
  Map<String, String> properties(int id) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("extendedTypesEnabled", "true");
    settings.put("4lw.commands.whitelist", "*");
    settings.put("forceSync", durable ? "yes" : "no");
    settings.put("preAllocSize", "0");
    settings.put("admin.enableServer", "false");
    settings.put("admin.serverAddress", LOOPBACK);
    settings.put("jmx.log4j.disable", "true");
    if (!operator().isEmpty()) {
      settings.put(DIGESTS + "superDigest", SeedAcls.digestId(operator));
    }
    if (allowsTls()) {
      settings.put("serverCnxnFactory", "org.apache.zookeeper.server.NettyServerCnxnFactory");
    }
    if (!saslUsers().isEmpty()) {
      settings.put("fips-mode", "false");
    }
    settings.putAll(given(id));
    Map<String, String> properties = new LinkedHashMap<>();
    settings.forEach(
        (name, value) ->
            properties.put(BARE_NAMES.contains(name) ? name : "zookeeper." + name, value));
    return properties;
  }

  /**
   * The super user that puts and deletes for a test, unless the settings of digests are another's.
   */
  Credentials operator() {
    return user.keySet().stream().anyMatch(name -> name.startsWith(DIGESTS))
        ? Credentials.NONE
        : Credentials.parse(operator, "the operator");
  }

  /** Passwords by user name, for DIGEST-MD5. */
  Map<String, String> saslUsers() {
    return reader.family(SASL_USER);
  }

  private Map<String, String> given(int id) {
    Map<String, String> given = new LinkedHashMap<>();
    user.forEach(
        (name, value) -> {
          // The store's own logs go to dataLogDir; each member's stay in its folder.
          if (!name.startsWith(SASL_USER) && !name.equals("dataLogDir")) {
            given.put(name, forMember(value, id));
          }
        });
    return given;
  }

  static String forMember(String text, int id) {
    return text.replace("{id}", Integer.toString(id));
  }
}
