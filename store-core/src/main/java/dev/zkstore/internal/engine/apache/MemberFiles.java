package dev.zkstore.internal.engine.apache;

import static java.util.stream.Collectors.joining;

import dev.zkstore.internal.disk.DataFiles;
import dev.zkstore.internal.disk.Disk;
import dev.zkstore.internal.disk.DiskOptions;
import dev.zkstore.internal.disk.FileNames;
import dev.zkstore.internal.disk.Privacy;
import dev.zkstore.internal.disk.snapshot.Snapshots;
import dev.zkstore.internal.state.State;
import dev.zkstore.internal.text.Problems;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.io.FileUtils;

/** One member's folder: what it boots from, and the command that boots it. */
final class MemberFiles {
  private static final String LOGBACK =
      """
      <configuration>
        <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>%d{HH:mm:ss.SSS} [%thread] %level %logger - %msg%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="out"/></root>
      </configuration>
      """;
  private static final Map<String, String> LOG4J =
      Map.of(
          "log4j.rootLogger", "INFO, out",
          "log4j.appender.out", "org.apache.log4j.ConsoleAppender",
          "log4j.appender.out.layout", "org.apache.log4j.PatternLayout",
          "log4j.appender.out.layout.ConversionPattern", "%d{HH:mm:ss.SSS} [%t] %p %c - %m%n");

  final int id;
  private final Path folder;
  private final DiskOptions options;

  MemberFiles(Path storeDirectory, int id, DiskOptions options) {
    this.id = id;
    this.folder = storeDirectory.resolve("member-" + id);
    this.options = options;
  }

  /** Where the server keeps its snapshots and txn logs. */
  Path data() {
    return folder.resolve(FileNames.VERSION_2);
  }

  /** All that the server prints, over all its starts. */
  Path serverLog() {
    return folder.resolve("server.log");
  }

  /**
   * Replaces the data with one snapshot. The accepted epoch stays, so that no later leader gives
   * out a zxid below one that a client has seen.
   */
  void writeData(State state, boolean keepEpoch) {
    Path epoch = data().resolve("acceptedEpoch");
    try {
      // The server makes its files readable to all, so it is the folder that must keep them
      // private.
      Disk disk =
          Disk.real().with(Privacy.of(DataFiles.ofStore(folder.resolveSibling(".")), folder));
      disk.createDirectory(data());
      for (Path file : DataFiles.list(data())) {
        if (!keepEpoch || !file.equals(epoch)) {
          disk.deleteAll(file);
        }
      }
      Files.writeString(folder.resolve("myid"), id + "\n");
      Path snapshot = data().resolve(FileNames.snapshot(state.zxid(), options.compression()));
      Snapshots.write(disk, options, state, snapshot);
    } catch (IOException e) {
      throw Problems.of("Cannot prepare %s: %s", data(), e);
    }
  }

  void delete() {
    Disk.real().discard(folder);
  }

  /** Writes the configuration, with this member's own lines last, and returns the command. */
  ProcessBuilder configure(MemberSettings settings, Map<String, String> ownLines) {
    List<String> jvmOptions = settings.engine.jvmOptions();
    Map<String, String> config = settings.zooCfg(id);
    config.putAll(ownLines);
    config.put("dataDir", folder.toString());
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8"));
    if (jvmOptions.stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
      command.add("-XX:+UseSerialGC");
    }
    jvmOptions.forEach(option -> command.add(MemberSettings.forMember(option, id)));
    command.add(MemberMain.class.getName());
    List<Path> entries = new ArrayList<>();
    try {
      entries.add(copyMainClass());
      command.add(store("system.properties", properties(settings)).toString());
      command.add(store("zoo.cfg", config).toString());
    } catch (IOException e) {
      throw Problems.of("Cannot prepare %s: %s", folder, e);
    }
    entries.addAll(settings.classPath.entries());
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    // Meant for the owner: a debugger's port or a collector in them would stop a member's start.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS").forEach(environment::remove);
    environment.put(
        "CLASSPATH", entries.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    return builder
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(serverLog().toFile()));
  }

  private Map<String, String> properties(MemberSettings settings) throws IOException {
    Map<String, String> properties = new LinkedHashMap<>(settings.properties(id));
    // The test class path may bring any back end, set up for the test's own output.
    properties.put("org.slf4j.simpleLogger.logFile", "System.err");
    properties.put("org.slf4j.simpleLogger.defaultLogLevel", "info");
    properties.put("org.slf4j.simpleLogger.showDateTime", "true");
    properties.put("org.slf4j.simpleLogger.dateTimeFormat", "HH:mm:ss.SSS");
    Path logback = Files.writeString(folder.resolve("boot/logback.xml"), LOGBACK);
    properties.put("logback.configurationFile", logback.toString());
    properties.put("log4j.configuration", store("boot/log4j.properties", LOG4J).toUri().toString());
    if (!settings.saslUsers().isEmpty()) {
      StringBuilder jaas =
          new StringBuilder("Server { org.apache.zookeeper.server.auth.DigestLoginModule required");
      for (Map.Entry<String, String> user : settings.saslUsers().entrySet()) {
        // By way of a property, no character of a password means anything to JAAS.
        String property = "zkstore.password." + user.getKey();
        properties.put(property, user.getValue());
        jaas.append("\n  user_" + user.getKey() + "=\"${" + property + "}\"");
      }
      Path file = Files.writeString(folder.resolve("jaas.conf"), jaas + ";\n};\n");
      properties.put("java.security.auth.login.config", file.toString());
    }
    return properties;
  }

  /** A copy, because zkstore's own jar may be nested in another or hold clashing libraries. */
  private Path copyMainClass() throws IOException {
    String name = MemberMain.class.getName().replace('.', '/') + ".class";
    Path root = folder.resolve("boot");
    try (InputStream in = MemberMain.class.getResourceAsStream("/" + name)) {
      FileUtils.copyInputStreamToFile(Objects.requireNonNull(in), root.resolve(name).toFile());
    }
    return root;
  }

  private Path store(String name, Map<String, String> values) throws IOException {
    Properties properties = new Properties();
    properties.putAll(values);
    Path file = folder.resolve(name);
    try (OutputStream out = Files.newOutputStream(file)) {
      properties.store(out, null);
    }
    return file;
  }
}
