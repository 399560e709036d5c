package dev.zkstore.internal.engine.embedded;

import static java.util.stream.Collectors.joining;

import dev.zkstore.internal.state.Index;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.Watch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The texts of the four-letter words that list sessions, ephemeral nodes and watches. */
final class SessionReport {
  private SessionReport() {}

  /** What one of ZooKeeper's watch tables has an entry for. */
  private record Entry(String session, String path) {}

  static String dump(EmbeddedServer server) {
    Map<Long, Long> timeLeft = server.service.timeLeft();
    long now = server.clock.epoch();
    Map<Long, List<String>> sessions = new TreeMap<>();
    timeLeft.forEach(
        (id, left) ->
            sessions.computeIfAbsent(now + left, key -> new ArrayList<>()).add(Texts.hex(id)));
    Map<Long, List<String>> connections = new TreeMap<>();
    for (ServedConnection connection : server.connections) {
      connections
          .computeIfAbsent(
              now + timeLeft.getOrDefault(connection.sessionId(), 0L), key -> new ArrayList<>())
          .add("ip: " + connection.peer + " sessionId: " + Texts.hex(connection.sessionId()));
    }
    Index index = server.service.state().index();
    String ephemerals =
        index.owners().stream()
            .map(id -> Texts.hex(id) + ":\n" + indented(index.ephemerals(id)))
            .collect(joining());
    return """
        SessionTracker dump:
        Session %sephemeral nodes dump:
        Sessions with Ephemerals (%s):
        %sConnections dump:
        Connections %s"""
        .formatted(buckets(sessions), index.owners().size(), ephemerals, buckets(connections));
  }

  private static String buckets(Map<Long, List<String>> byDeadline) {
    int total = byDeadline.values().stream().mapToInt(List::size).sum();
    StringBuilder text = new StringBuilder("Sets (" + byDeadline.size() + ")/(" + total + "):\n");
    byDeadline.forEach(
        (deadline, lines) -> {
          Date when = Date.from(Instant.ofEpochMilli(deadline));
          text.append(lines.size() + " expire at " + when + ":\n" + indented(lines));
        });
    return text.toString();
  }

  static int watchCount(List<Watch> watches) {
    return dataTable(watches).size()
        + entries(watches, List.of(Watch.Kind.CHILDREN, Watch.Kind.PERSISTENT)).size();
  }

  static String watchSummary(List<Watch> watches) {
    List<Entry> table = dataTable(watches);
    long sessions = table.stream().map(Entry::session).distinct().count();
    long paths = table.stream().map(Entry::path).distinct().count();
    return "%s connections watching %s paths\nTotal watches:%s\n"
        .formatted(sessions, paths, table.size());
  }

  static String watchesBySession(List<Watch> watches) {
    return grouped(dataTable(watches), Entry::session, Entry::path);
  }

  static String watchesByPath(List<Watch> watches) {
    return grouped(dataTable(watches), Entry::path, Entry::session);
  }

  private static String grouped(
      List<Entry> table, Function<Entry, String> heading, Function<Entry, String> line) {
    // Hash order, as in ZooKeeper's own tables.
    Map<String, Set<String>> groups = new HashMap<>();
    for (Entry entry : table) {
      groups.putIfAbsent(heading.apply(entry), new HashSet<>());
      groups.getOrDefault(heading.apply(entry), Set.of()).add(line.apply(entry));
    }
    return groups.entrySet().stream()
            .map(group -> group.getKey() + "\n" + indented(group.getValue()))
            .collect(joining())
        + "\n";
  }

  private static List<Entry> dataTable(List<Watch> watches) {
    return entries(watches, List.of(Watch.Kind.DATA, Watch.Kind.PERSISTENT, Watch.Kind.RECURSIVE));
  }

  private static List<Entry> entries(List<Watch> watches, List<Watch.Kind> kinds) {
    return watches.stream()
        .filter(watch -> kinds.contains(watch.kind()))
        .map(watch -> new Entry(Texts.hex(watch.session()), watch.path()))
        .distinct()
        .toList();
  }

  private static String indented(Collection<String> lines) {
    return lines.stream().map(line -> "\t" + line + "\n").collect(joining());
  }
}
