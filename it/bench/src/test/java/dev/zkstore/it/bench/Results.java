package dev.zkstore.it.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects runs, and prints their medians as a Markdown table. The first subject is ours. */
final class Results {
  private final List<Subject> subjects;
  private final Map<String, Map<Subject, List<Double>>> rows = new LinkedHashMap<>();

  Results(List<Subject> subjects) {
    this.subjects = subjects;
  }

  void add(Subject subject, Map<String, Double> figures) {
    figures.forEach(
        (row, value) ->
            rows.computeIfAbsent(row, key -> new LinkedHashMap<>())
                .computeIfAbsent(subject, key -> new ArrayList<>())
                .add(value));
  }

  void print() {
    boolean compared = subjects.stream().anyMatch(Subject::isPeer);
    List<String> head = new ArrayList<>(List.of("Work"));
    subjects.forEach(subject -> head.add(subject.name()));
    if (compared) {
      head.add("Best peer ÷ zkstore");
    }
    System.out.println("\n| " + String.join(" | ", head) + " |\n|" + "---|".repeat(head.size()));
    rows.forEach(
        (row, runs) -> {
          List<String> cells = new ArrayList<>(List.of(row));
          subjects.forEach(
              subject ->
                  cells.add(runs.containsKey(subject) ? round(median(runs.get(subject))) : ""));
          if (compared) {
            double best =
                runs.keySet().stream()
                    .filter(Subject::isPeer)
                    .mapToDouble(peer -> median(runs.get(peer)))
                    .min()
                    .orElseThrow();
            cells.add(round(best / median(runs.get(subjects.get(0)))));
          }
          System.out.println("| " + String.join(" | ", cells) + " |");
        });
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static String round(double value) {
    return new BigDecimal(value, new MathContext(3)).toPlainString();
  }
}
