package dev.zkstore.internal.config;

import dev.zkstore.internal.text.Glob;
import dev.zkstore.internal.text.Tell;
import dev.zkstore.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Real ZooKeeper settings that the embedded engine does not act on. */
final class ForeignSettings {
  /**
   * They tune threads, caches, monitoring or an ensemble's own traffic, which no client can see.
   */
  private static final List<String> HARMLESS =
      words(
          """
          initLimit syncLimit connectToLearnerMasterLimit electionAlg standaloneEnabled leaderServes
          cnxTimeout syncEnabled quorumListenOnAllIPs quorumCnxnTimeoutMs electionPortBindRetry
          tcpKeepAlive clientTcpKeepAlive clientPortListenBacklog globalOutstandingLimit
          serverCnxnFactory nio.* netty.* commitProcessor.* commitLogCount snapshotSizeFactor
          flushDelay maxWriteQueuePollTime maxBatchSize fsync.warningthresholdms
          maxResponseCacheSize maxGetChildrenResponseCacheSize watchManagerName watcherClean*
          maxInProcessingDeadWatchers bitHashCacheSize metricsProvider.* jmx.* jvm.pause.* audit.*
          traceFile messageTracker.* snapshot.trust.empty db.autocreate datadir.autocreate
          znode.container.maxPerMinute localSessionsUpgradingEnabled readonlymode.enabled
          sslQuorum ssl.quorum.* portUnification quorum.* learner.* leader.* follower.* observer*
          multiAddress.* maxConcurrent*Syncs jaasLoginRenew requireClientAuthScheme
          ssl.hostnameVerification ssl.clientHostnameVerification ssl.handshakeDetectionTimeoutMillis
          jute.maxbuffer.extrasize intBufferStartingSizeBytes external.digest
          """);

  /** Harmless at these values; at any other, clients would see what we do not do. */
  private static final Map<String, String> AT_DEFAULT =
      Map.of(
          "admin.enableServer", "false",
          "localSessionsEnabled", "false",
          "emulate353TTLNodes", "false",
          "closeSessionTxn.enabled", "true",
          "serializeLastProcessedZxid.enabled", "true",
          "enableEagerACLCheck", "false",
          "client.certReload", "false",
          "ssl.crl", "false",
          "ssl.ocsp", "false",
          "peerType", "participant");

  /** Ignoring them would hide behaviour that the user asked for. */
  private static final List<String> MISLEADING =
      words(
          """
          server.* group.* weight.* dynamicConfigFile oraclePath admin.* kerberos.* request_throttle_*
          request_stale_* connection_throttle_* throttled_op_wait_time largeRequest*
          ssl.authProvider ssl.context.supplier.class ssl.sslProvider sasl.serverconfig
          java.security.auth.login.config letAnySaslUserDoX
          """);

  private ForeignSettings() {}

  static void judge(String name, String value, List<String> known) {
    String shown = Texts.printable(name);
    if (name.equals("dataDir")) {
      throw new SettingRefusal(
          name, "dataDir is not a setting here. Use the builder's dataDir(Path), or --data-dir");
    } else if (matches(HARMLESS, name) || value.equalsIgnoreCase(AT_DEFAULT.get(name))) {
      Tell.info("The setting " + shown + " has no effect on zkstore's own engine");
    } else if (matches(MISLEADING, name) || AT_DEFAULT.containsKey(name)) {
      throw new SettingRefusal(
          name,
          "zkstore's own engine cannot honour the setting %s=%s. Remove it, or run real ZooKeeper with engine=apache"
              .formatted(shown, Texts.printable(value)));
    } else {
      List<String> names = new ArrayList<>(known);
      names.addAll(AT_DEFAULT.keySet());
      HARMLESS.stream().filter(word -> !word.contains("*")).forEach(names::add);
      throw new SettingRefusal(
          name, "Unknown setting " + Texts.quote(name) + ". " + Texts.didYouMean(name, names));
    }
  }

  private static boolean matches(List<String> globs, String name) {
    return globs.stream().anyMatch(glob -> new Glob(glob).matches(name));
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
