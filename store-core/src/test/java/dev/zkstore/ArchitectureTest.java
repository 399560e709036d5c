package dev.zkstore;

import static com.tngtech.archunit.base.DescribedPredicate.anyElementThat;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noCodeUnits;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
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
  private static final String INTERNAL = "dev.zkstore.internal.";

  /** The rooms from the top down. A room is a package of the inside, with those below it. */
  private static final List<String> LAYERS =
      List.of(
          "harness explore build",
          "launch tools",
          "quick",
          "engine",
          "seed",
          "traffic client",
          "fault trace",
          "service",
          "source",
          "disk wire config",
          "state",
          "jute text thread");

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.zkstore");

  @Test
  void internalImportsPointDownOnly() {
    List<String> upward = new ArrayList<>();
    for (JavaClass origin : CORE.that(resideInAPackage(INTERNAL + "."))) {
      for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
        JavaClass target = dependency.getTargetClass();
        if (target.getPackageName().startsWith(INTERNAL) && layerOf(target) < layerOf(origin)) {
          upward.add(dependency.getDescription());
        }
      }
    }
    assertThat(CORE).hasSizeGreaterThan(100);
    assertThat(upward).isEmpty();
  }

  private static int layerOf(JavaClass type) {
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      for (String room : LAYERS.get(layer).split(" ")) {
        if ((type.getPackageName() + ".").startsWith(INTERNAL + room + ".")) {
          return layer;
        }
      }
    }
    throw new AssertionError(type.getPackageName() + " is in no layer");
  }

  @Test
  void internalPackagesFormNoCycle() {
    slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(CORE);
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

  /** Such a signature differs between our classes and our jar. */
  @Test
  void otherModulesAreShownNoRelocatedType() {
    noCodeUnits()
        .that()
        .arePublic()
        .should()
        .haveRawParameterTypes(anyElementThat(resideInAPackage("org.apache.commons..")))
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
        .haveNameNotMatching(".*Main|.*\\.harness\\.AddressProperties")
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
