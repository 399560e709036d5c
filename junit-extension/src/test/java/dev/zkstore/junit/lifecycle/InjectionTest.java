package dev.zkstore.junit.lifecycle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.zkstore.ZkStore;
import dev.zkstore.junit.Check;
import dev.zkstore.junit.EmbeddedZkStore;
import dev.zkstore.junit.InjectZkStore;
import dev.zkstore.junit.Scope;
import dev.zkstore.junit.ZkConnectString;
import dev.zkstore.junit.ZkStoreExtension;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InjectionTest extends Launching {
  @EmbeddedZkStore(seed = "classpath:flags.yaml", nodes = "/db=host=a")
  static class EverywhereCase {
    @InjectZkStore private ZkStore field;
    @ZkConnectString String address;

    @BeforeEach
    void setUp(ZkStore store) {
      assertSame(field, store);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "../c"})
    void test(String argument, ZkStore store, @ZkConnectString String parameter) {
      SEEN.add(store);
      assertSame(field, store);
      assertEquals(List.of(address, address), List.of(store.connectString(), parameter));
      assertEquals("on", store.tree().get("/flags/beta").text());
      assertEquals("host=a", store.tree().get("/db").text());
    }

    @Nested
    class Inner {
      @InjectZkStore ZkStore innerField;

      @Test
      void inherits(ZkStore store) {
        SEEN.add(store);
        assertEquals(List.of(store, store), List.of(field, innerField));
      }

      @Test
      @EmbeddedZkStore(nodes = "/own=1")
      void hides(ZkStore store) {
        SEEN.add(store);
        assertSame(field, store);
        assertEquals(List.of("own", "zookeeper"), store.tree().children("/"));
      }
    }
  }

  @Test
  void fieldsAndParametersOfOneTestGetTheSameStore() {
    launch.run(EverywhereCase.class).passes(4);
    assertEquals(4, distinctStores());
    assertEquals(List.of("test-1", "test-2"), Launch.list(launch.folder(EverywhereCase.class)));
    assertEquals(
        List.of("hides", "inherits"), Launch.list(launch.folder(EverywhereCase.Inner.class)));
  }

  static class DeclaredInPlaceCase {
    @EmbeddedZkStore(nodes = "/who=static")
    static ZkStore shared;

    @EmbeddedZkStore(nodes = "/who=field")
    ZkStore fresh;

    @RepeatedTest(2)
    void test(@EmbeddedZkStore(name = "own", nodes = "/who=parameter") ZkStore own) {
      SEEN.addAll(List.of(shared, fresh, own));
      assertEquals(List.of("static", "field", "parameter"), who(shared, fresh, own));
    }
  }

  @Test
  void aStaticFieldsStoreServesTheClassAndOthersOneTest() {
    launch.run(DeclaredInPlaceCase.class).passes(2);
    assertEquals(5, distinctStores());
    assertEquals(
        List.of("class.shared", "test-1.fresh", "test-1.own", "test-2.fresh", "test-2.own"),
        Launch.list(launch.folder(DeclaredInPlaceCase.class)));
  }

  static class InstanceFieldCase {
    @EmbeddedZkStore ZkStore store;

    @Test
    void test(ZkStore parameter) {
      assertSame(store, parameter);
    }
  }

  @Test
  void anInstanceFieldAloneRegistersTheExtension() {
    launch.run(InstanceFieldCase.class).passes(1);
  }

  @EmbeddedZkStore(name = "east", nodes = "/who=east")
  @EmbeddedZkStore(name = "west", nodes = "/who=west")
  static class NamedCase {
    @Test
    void copies(@InjectZkStore("east") ZkStore east, @ZkConnectString("west") String west) {
      assertEquals(List.of("east"), who(east));
      assertFalse(east.connectString().equals(west));
    }
  }

  @Test
  void namedStoresHaveTheirOwnSeedsAndFolders() {
    launch.run(NamedCase.class).passes(1);
    assertEquals(
        List.of("copies.east", "copies.west"), Launch.list(launch.folder(NamedCase.class)));
  }

  @EmbeddedZkStore(nodes = "/who=annotation")
  static class RegisteredCase {
    @RegisterExtension
    static ZkStoreExtension east =
        ZkStoreExtension.builder(ZkStore.builder().node("/who", "east")).scope(Scope.CLASS).build();

    @RegisterExtension
    ZkStoreExtension west =
        ZkStoreExtension.builder(ZkStore.builder().node("/who", "west")).build();

    @InjectZkStore("west")
    ZkStore field;

    @RepeatedTest(2)
    void test(ZkStore plain, @InjectZkStore("east") ZkStore named) {
      SEEN.addAll(List.of(plain, named, field));
      assertEquals(List.of("annotation", "east", "west"), who(plain, named, field));
    }
  }

  @Test
  void registeredExtensionsWorkBesideEachOtherAndTheAnnotation() {
    launch.run(RegisteredCase.class).passes(2);
    assertEquals(5, distinctStores());
  }

  @Retention(RetentionPolicy.RUNTIME)
  @EmbeddedZkStore(nodes = "/who=composed")
  @interface WithOurStore {}

  @WithOurStore
  interface Contract {
    String expected();

    @Test
    default void test(ZkStore store) {
      assertEquals(List.of(expected()), who(store));
    }
  }

  static class ComposedCase implements Contract {
    @Override
    public String expected() {
      return "composed";
    }
  }

  @EmbeddedZkStore(nodes = "/who=subclass")
  static class SubclassCase extends ComposedCase {
    @Override
    public String expected() {
      return "subclass";
    }
  }

  static class InheritingCase extends SubclassCase {}

  @Test
  void composedAndInheritedAnnotationsApplyAndTheNearestWins() {
    launch.run(ComposedCase.class, SubclassCase.class, InheritingCase.class).passes(3);
  }

  @EmbeddedZkStore
  static class ConstructorCase {
    private final ZkStore store;

    ConstructorCase(ZkStore store) {
      this.store = store;
    }

    @Test
    void test(ZkStore parameter) {
      assertSame(store, parameter);
    }
  }

  @Test
  void aConstructorGetsItsTestsStoreOrARefusalNeverASharedOne() {
    launch.run(ConstructorCase.class);
    if (Launch.isJupiter512OrLater()) {
      launch.passes(1);
    } else {
      launch.failsWith("constructor of ConstructorCase", "before JUnit 5.12");
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  @EmbeddedZkStore(scope = Scope.CLASS)
  @EmbeddedZkStore(name = "fresh")
  static class PerClassCase {
    @InjectZkStore ZkStore shared;

    @InjectZkStore("fresh")
    ZkStore fresh;

    PerClassCase(ZkStore store) {
      SEEN.add(store);
    }

    @BeforeAll
    void setUp() {
      assertSame(SEEN.get(0), shared);
    }

    @RepeatedTest(2)
    void test() {
      assertNotSame(shared, fresh);
      SEEN.add(fresh);
    }
  }

  @Test
  void oneInstanceForAllTestsStillGetsFreshStores() {
    launch.run(PerClassCase.class).passes(2);
    assertEquals(3, distinctStores());
  }

  /** Does what SpringExtension does when it loads a context. */
  static class EarlyReader implements TestInstancePostProcessor {
    @Override
    public void postProcessTestInstance(Object instance, ExtensionContext context) {
      assertNotNull(EarlyCase.address);
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  @ExtendWith(EarlyReader.class)
  @EmbeddedZkStore(scope = Scope.CLASS)
  static class EarlyCase {
    @ZkConnectString static String address;

    @Test
    void test() {}
  }

  @Test
  void staticFieldsAreFilledBeforeAnEarlierExtensionsPostProcessor() {
    launch.run(EarlyCase.class).passes(1);
  }

  @EmbeddedZkStore(
      settings = "maxSessionTimeout = 45000",
      fixedClock = "2030-01-01T01:00:00+01:00",
      randomSeed = 7,
      openSessions = Check.IGNORE)
  static class OptionsCase {
    @RepeatedTest(2)
    void test(ZkStore store) throws Exception {
      assertEquals(45_000, createAndStay(store, "/a").getSessionTimeout());
      assertEquals(
          Instant.parse("2030-01-01T00:00:00Z").toEpochMilli(),
          store.tree().get("/a").stat().ctime());
      SEEN.add(store);
      assertEquals(SEEN.get(0).sessions(), store.sessions());
    }
  }

  @Test
  void settingsClockAndRandomSeedReachTheStore() {
    launch.run(OptionsCase.class).passes(2);
  }

  private static List<String> who(ZkStore... stores) {
    return Arrays.stream(stores).map(store -> store.tree().get("/who").text()).toList();
  }
}
