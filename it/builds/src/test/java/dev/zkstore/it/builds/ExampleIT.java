package dev.zkstore.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zkstore.Artifacts;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example, unchanged, on other Mavens and on real ZooKeeper. */
@DisabledOnOs(OS.WINDOWS)
class ExampleIT {
  private static final String EXAMPLE = "src/it/example";

  @Test
  void passesOnMaven39AndThenOfflineOnMaven4() throws Exception {
    Project three = Project.copyOf(EXAMPLE, "maven3").builtBy("builds.maven3");
    assertThat(verify(three, "-V")).contains("Apache Maven 3.9.").doesNotContain("[WARNING]");

    // Online, Maven 4 would ask every repository that any POM names.
    Project four = Project.copyOf(EXAMPLE, "maven4").builtBy("builds.maven4");
    assertThat(verify(four, "-o", "-V")).contains("Apache Maven 4.");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void passesOnRealZooKeeperThroughJUnitAndMaven(int members) throws Exception {
    Project project = Project.copyOf(EXAMPLE, "apache-" + members);
    String output = verify(project, "-Dzkstore.engine=apache members=" + members);

    assertThat(Build.connectStringIn(output).split(",")).hasSize(members);
    Path test =
        project
            .storeDirectory()
            .resolveSibling("com.example.billing.BillingServiceTest")
            .resolve("goesOnFromProductionsLastInvoice");
    assertThat(test.resolve("member-" + members)).isNotEmptyDirectory();
    assertThat(project.storeDirectory().resolve("member-" + members)).isNotEmptyDirectory();
  }

  private static String verify(Project project, String... options) throws Exception {
    String[] arguments = Arrays.copyOf(options, options.length + 1);
    arguments[options.length] = "verify";
    String output = project.run(arguments);
    assertThat(output)
        .containsPattern("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0,.*BillingServiceTest")
        .containsPattern("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0,.*BillingServiceIT");
    try (Artifacts zip = Artifacts.open(project.base().resolve("target/billing-1.0-zkstore.zip"))) {
      assertThat(zip.tree().get("/billing/last-invoice").text()).isEqualTo("1042");
      assertThat(zip.log().writes()).anyMatch(write -> write.matches("/billing/lock/*lock-*"));
    }
    return output;
  }
}
