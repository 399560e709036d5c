package dev.zkstore.internal.harness;

import dev.zkstore.internal.config.Switches;
import dev.zkstore.internal.harness.StoreOptions.Retention;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** What the properties of a test run say about where files go, and whether they stay. */
final class RunSettings {
  private static final String BUILD_DIRECTORY = "zkstore.buildDirectory";
  private static final String KEEP = "zkstore.keep";

  /** Gradle sets this in every JVM that runs its tests. */
  private static final String GRADLE_WORKER = "org.gradle.test.worker";

  private RunSettings() {}

  static Path buildDirectory(TestScope scope) {
    TestHost host = scope.host();
    Path base = Path.of(Objects.requireNonNullElse(host.property("basedir"), ""));
    return base.resolve(
            scope
                .settings()
                .get(BUILD_DIRECTORY)
                .orElseGet(() -> isGradle(host, base) ? "build" : "target"))
        .toAbsolutePath()
        .normalize();
  }

  /** An IDE may run a Gradle project's tests without Gradle. */
  private static boolean isGradle(TestHost host, Path base) {
    return host.property(GRADLE_WORKER) != null
        || (!Files.exists(base.resolve("pom.xml"))
            && (Files.exists(base.resolve("build.gradle"))
                || Files.exists(base.resolve("build.gradle.kts"))));
  }

  static Retention keep(Retention declared, Switches switches) {
    String text = declared == Retention.DEFAULT ? switches.get(KEEP).orElse(null) : null;
    if (text == null) {
      return declared == Retention.DEFAULT ? Retention.ALWAYS : declared;
    }
    return switch (text.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "")) {
      case "always" -> Retention.ALWAYS;
      case "onfailure" -> Retention.ON_FAILURE;
      case "never" -> Retention.NEVER;
      default ->
          throw Problems.of("%s is %s. Write always, on-failure or never", KEEP, Texts.quote(text));
    };
  }
}
