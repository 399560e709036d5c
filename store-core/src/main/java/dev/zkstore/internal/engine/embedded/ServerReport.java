package dev.zkstore.internal.engine.embedded;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.zkstore.internal.config.ServiceSettings;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.state.Walk;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.wire.OpCode;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The texts of the four-letter words that describe the server and its connections. */
record ServerReport(EmbeddedServer server, Counters traffic) {
  /** Parsers insist on this form. Where ZooKeeper has its commit, we spell "zkstore" in hex. */
  private static final String VERSION =
      "3.9.6-7a6b73746f726500000000000000000000000000, built on 2026-09-03 19:29 UTC";

  private static final String SHOWN_PROPERTIES =
      """
      java.version java.vendor java.home java.class.path java.library.path java.io.tmpdir
      java.compiler os.name os.arch os.version user.name user.home user.dir""";

  String summary(String clients) {
    String readOnly = "READ-ONLY mode; serving only read-only clients\n";
    return """
        Zookeeper version: %s
        %sLatency min/avg/max: %s
        Received: %s
        Sent: %s
        Connections: %s
        Outstanding: 0
        Zxid: %s
        Mode: %s
        Node count: %s
        """
        .formatted(
            VERSION,
            (server.service.isReadOnly() ? readOnly : "") + clients,
            traffic.minLatency + "/" + averageLatency() + "/" + traffic.maxLatency,
            traffic.received,
            traffic.sent,
            server.connections.size(),
            Texts.hex(server.zxid()),
            mode(),
            nodeCount());
  }

  String connections(ServedConnection asker, boolean detailed) {
    StringBuilder text = new StringBuilder();
    for (ServedConnection each : server.connections) {
      Counters own = each.traffic;
      text.append(" " + each.peer + (each == asker ? "[0]" : "[1]"));
      text.append("(queued=0,recved=" + own.received + ",sent=" + own.sent);
      if (detailed && each.sessionId() != 0) {
        text.append(",sid=" + Texts.hex(each.sessionId()) + ",lop=" + label(each.lastOpcode));
        text.append(",est=" + each.established + ",to=" + each.sessionTimeout());
        text.append(",lcxid=" + Texts.hex(Math.max(0, each.lastXid)));
        text.append(",lzxid=" + Texts.hex(each.lastZxid) + ",lresp=" + each.lastAnswered);
        text.append(",llat=" + own.lastLatency + ",minlat=" + own.minLatency);
        text.append(",avglat=" + (long) own.averageLatency() + ",maxlat=" + own.maxLatency);
      }
      text.append(")\n");
    }
    return text + "\n";
  }

  private static String label(int opcode) {
    return switch (opcode) {
      case 0 -> "SESS";
      case OpCode.PING -> "PING";
      case OpCode.CREATE, OpCode.CREATE2, OpCode.CREATE_CONTAINER, OpCode.CREATE_TTL -> "CREA";
      case OpCode.DELETE -> "DELE";
      case OpCode.SET_DATA -> "SETD";
      case OpCode.SET_ACL -> "SETA";
      case OpCode.MULTI -> "MULT";
      case OpCode.MULTI_READ -> "MLTR";
      case OpCode.SYNC -> "SYNC";
      case OpCode.EXISTS -> "EXIS";
      case OpCode.GET_DATA -> "GETD";
      case OpCode.GET_ACL -> "GETA";
      case OpCode.GET_CHILDREN, OpCode.GET_CHILDREN2 -> "GETC";
      case OpCode.SET_WATCHES, OpCode.SET_WATCHES2 -> "SETW";
      case OpCode.ADD_WATCH -> "ADDW";
      case OpCode.CHECK_WATCHES -> "CHKW";
      case OpCode.REMOVE_WATCHES -> "REMW";
      default -> "NA";
    };
  }

  String metrics() {
    State state = server.service.state();
    // ZooKeeper holds the root twice, as "" and as "/".
    long dataSize = state.root().dataLength();
    for (Walk walk = state.walkAll(); walk.next(); ) {
      dataSize += walk.path().length() + walk.node().dataLength();
    }
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("version", VERSION);
    values.put("server_state", mode());
    values.put("avg_latency", averageLatency());
    values.put("max_latency", traffic.maxLatency);
    values.put("min_latency", traffic.minLatency);
    values.put("packets_received", traffic.received);
    values.put("packets_sent", traffic.sent);
    values.put("num_alive_connections", server.connections.size());
    values.put("outstanding_requests", 0);
    values.put("znode_count", nodeCount());
    values.put("watch_count", SessionReport.watchCount(server.service.watches()));
    values.put(
        "ephemerals_count",
        state.index().owners().stream().mapToInt(id -> state.index().ephemerals(id).size()).sum());
    values.put("approximate_data_size", dataSize);
    values.put("global_sessions", state.index().sessions().size());
    values.put("uptime", server.clock.monotonic());
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system) {
      values.put("open_file_descriptor_count", system.getOpenFileDescriptorCount());
      values.put("max_file_descriptor_count", system.getMaxFileDescriptorCount());
    }
    return lines(values, "zk_", "\t");
  }

  String configuration() {
    ServiceSettings settings = server.service.settings();
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("clientPort", server.ports.port(0));
    values.put("secureClientPort", server.ports.port(EmbeddedServer.SECURE_PORT));
    values.put("dataDir", server.storage.snapshotDirectory());
    values.put("dataDirSize", sizeOf(server.storage.snapshotDirectory()));
    values.put("dataLogDir", server.storage.logDirectory());
    values.put("dataLogSize", sizeOf(server.storage.logDirectory()));
    values.put(
        "tickTime",
        settings.tickTime() == 0 ? ServiceSettings.DEFAULT_TICK_TIME : settings.tickTime());
    values.put("maxClientCnxns", server.settings.maxPerAddress());
    values.put("minSessionTimeout", settings.minSessionTimeout());
    values.put("maxSessionTimeout", settings.maxSessionTimeout());
    values.put("clientPortListenBacklog", -1);
    values.put("serverId", 0);
    return lines(values, "", "=");
  }

  String directories() {
    return "datadir_size: %s\nlogdir_size: %s\n"
        .formatted(
            sizeOf(server.storage.snapshotDirectory()), sizeOf(server.storage.logDirectory()));
  }

  /** The one place where the core reads system properties: to show them, never to act on them. */
  static String environment() {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("zookeeper.version", VERSION);
    values.put("host.name", "localhost");
    for (String name : SHOWN_PROPERTIES.split("\\s", -1)) {
      values.put(name, System.getProperty(name, "<NA>"));
    }
    Runtime runtime = Runtime.getRuntime();
    values.put("os.memory.free", (runtime.freeMemory() >> 20) + "MB");
    values.put("os.memory.max", (runtime.maxMemory() >> 20) + "MB");
    values.put("os.memory.total", (runtime.totalMemory() >> 20) + "MB");
    return "Environment:\n" + lines(values, "", "=");
  }

  private String mode() {
    return server.service.isReadOnly() ? "read-only" : "standalone";
  }

  /** ZooKeeper counts the root twice. */
  private int nodeCount() {
    return server.service.state().size() + 1;
  }

  private String averageLatency() {
    return BigDecimal.valueOf(traffic.averageLatency()).toPlainString();
  }

  private static long sizeOf(Path directory) {
    File[] files = directory.toFile().listFiles();
    return files == null ? 0 : Arrays.stream(files).mapToLong(File::length).sum();
  }

  private static String lines(Map<String, Object> values, String prefix, String separator) {
    return values.entrySet().stream()
        .map(entry -> prefix + entry.getKey() + separator + entry.getValue() + "\n")
        .collect(Collectors.joining());
  }
}
