package dev.zkstore;

import dev.zkstore.internal.launch.EngineText;
import dev.zkstore.internal.text.Problems;
import dev.zkstore.internal.text.Texts;
import dev.zkstore.model.ZkStoreException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What serves a store's clients. An engine is an immutable value with a text form, which is the
 * same in an annotation, a POM and on the command line:
 *
 * <pre>{@code
 * embedded
 * apache
 * apache version=3.8.6 members=3 jvmOption=-Xmx1g jar="lib/my auth.jar"
 * external 127.0.0.1:2181
 * }</pre>
 */
public sealed interface Engine {
  /** zkstore's own engine, in this JVM. */
  static Engine embedded() {
    return new Embedded();
  }

  /** One real Apache ZooKeeper server in a JVM of its own. */
  static Apache apache() {
    return new Apache(null, 1, List.of(), List.of(), List.of());
  }

  /** A fresh chroot on a ZooKeeper that is already running at this connect string. */
  static Engine external(String connectString) {
    return new External(connectString);
  }

  /**
   * Reads the text form, which {@code toString()} writes.
   *
   * @throws ZkStoreException naming the word at fault and the choices
   */
  static Engine parse(String text) {
    return EngineText.parse(text);
  }

  /** zkstore's own engine. */
  final class Embedded extends EngineValue implements Engine {
    /** All instances are equal. */
    public Embedded() {}

    @Override
    public String toString() {
      return "embedded";
    }
  }

  /** A ZooKeeper that is already running. */
  final class External extends EngineValue implements Engine {
    private final String connectString;

    /** Refuses an empty connect string. */
    public External(String connectString) {
      if (connectString.isBlank()) {
        throw new ZkStoreException(
            "The external engine needs a connect string, as in: external 127.0.0.1:2181");
      }
      this.connectString = connectString.strip();
    }

    /** Its addresses, such as {@code 127.0.0.1:2181}. */
    public String connectString() {
      return connectString;
    }

    @Override
    public String toString() {
      return "external " + connectString;
    }
  }

  /** Real Apache ZooKeeper servers, forked on loopback. Each option returns a copy. */
  final class Apache extends EngineValue implements Engine {
    private static final int MAX_MEMBERS = 9;

    private final @Nullable String version;
    private final int members;
    private final List<String> jvmOptions;
    private final List<Path> jars;
    private final List<Path> classPath;

    private Apache(
        @Nullable String version,
        int members,
        List<String> jvmOptions,
        List<Path> jars,
        List<Path> classPath) {
      this.version = version;
      this.members = members;
      this.jvmOptions = jvmOptions;
      this.jars = jars;
      this.classPath = classPath;
    }

    /**
     * Asks for one release from 3.6 to 3.9, such as {@code 3.8.6}. The store refuses to start on a
     * class path that holds another.
     */
    public Apache version(String release) {
      if (!release.matches("3\\.[6-9]\\.\\d{1,3}(-[\\w.-]+)?")) {
        throw Problems.of(
            "The ZooKeeper version %s is not a release from 3.6 to 3.9. Write all three numbers, as in 3.8.6",
            Texts.quote(release));
      }
      return new Apache(release, members, jvmOptions, jars, classPath);
    }

    /**
     * The release that was asked for. Without one, the Maven plugin resolves 3.9.6, and a class
     * path may hold any release from 3.6 to 3.9.
     */
    public Optional<String> version() {
      return Optional.ofNullable(version);
    }

    /** Runs this many servers, from 1 to 9. One runs standalone, and more form an ensemble. */
    public Apache members(int count) {
      if (count < 1 || count > MAX_MEMBERS) {
        throw Problems.of(
            "An ensemble cannot have %s members. Choose from 1 to %s", count, MAX_MEMBERS);
      }
      return new Apache(version, count, jvmOptions, jars, classPath);
    }

    /** How many servers run. */
    public int members() {
      return members;
    }

    /**
     * Adds one argument to each member's {@code java} command, such as {@code -Xmx1g}. In it,
     * {@code {id}} stands for the member's id.
     */
    public Apache jvmOption(String option) {
      if (!option.startsWith("-")) {
        throw Problems.of(
            "The JVM option %s does not begin with -, as -Xmx1g does", Texts.quote(option));
      }
      return new Apache(version, members, plus(jvmOptions, option), jars, classPath);
    }

    /** The added JVM options. */
    public List<String> jvmOptions() {
      return jvmOptions;
    }

    /** Adds a jar or a folder of classes to each member's class path, after ZooKeeper's own. */
    public Apache jar(Path jar) {
      return new Apache(version, members, jvmOptions, plus(jars, jar), classPath);
    }

    /** The added jars. */
    public List<Path> jars() {
      return jars;
    }

    /** Takes ZooKeeper and what it needs from these jars, and not from the test class path. */
    public Apache classPath(List<Path> entries) {
      return new Apache(version, members, jvmOptions, jars, List.copyOf(entries));
    }

    /** Where ZooKeeper comes from; empty for the test class path. */
    public List<Path> classPath() {
      return classPath;
    }

    private static <T> List<T> plus(List<T> list, T last) {
      List<T> longer = new ArrayList<>(list);
      longer.add(last);
      return List.copyOf(longer);
    }

    /** The text form, such as {@code apache version=3.8.6 members=3}. */
    @Override
    public String toString() {
      return EngineText.format(this);
    }
  }
}
