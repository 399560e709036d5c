package dev.zkstore;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** From the top down. Packages on one line may use each other. */
  private static final List<String> LAYERS =
      List.of(
          "zkstore engine embedded apache external control report capture",
          "seed inspect",
          "net client",
          "fault",
          "service",
          "source",
          "disk wire config",
          "state",
          "model",
          "jute text thread");

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.zkstore");

  @Test
  void importsPointDownOnly() {
    List<String> upward = new ArrayList<>();
    for (JavaClass origin : CORE) {
      for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
        JavaClass target = dependency.getTargetClass();
        if (target.getPackageName().startsWith("dev.zkstore")
            && layerOf(target) < layerOf(origin)) {
          upward.add(dependency.getDescription());
        }
      }
    }
    assertThat(CORE).hasSizeGreaterThan(100);
    assertThat(upward).isEmpty();
  }

  private static int layerOf(JavaClass type) {
    String name = type.getPackageName().replaceAll(".*\\.", "");
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      if (List.of(LAYERS.get(layer).split(" ")).contains(name)) {
        return layer;
      }
    }
    throw new AssertionError(type.getPackageName() + " is in no layer");
  }

  @Test
  void theServiceHasNoThreadSocketOrClock() {
    noClasses()
        .that()
        .resideInAnyPackage("..service..", "..state..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.channels..", "java.nio.file..")
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(Thread.class)
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .check(CORE);
  }

  @Test
  void faultRulesKnowNoSocket() {
    noClasses()
        .that()
        .resideInAPackage("..fault..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.channels..", "java.net..")
        .check(CORE);
  }

  @Test
  void storesShareNoStaticVariable() {
    fields().that().areStatic().should().beFinal().check(CORE);
  }

  @Test
  void theCoreNeitherExitsNorSetsPropertiesNorUsesZooKeeper() {
    noClasses()
        .that()
        .haveNameNotMatching(".*Main")
        .should()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(System.class, "setProperty", String.class, String.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.zookeeper..", "org.apache.jute..")
        .check(CORE);
  }
}
