package dev.zkstore.junit;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Names the folders of one run. Names come from classes and methods, never from display names, and
 * are legal and distinct on every file system. No folder lies inside another.
 */
final class Folders {
  private static final int MAX_LENGTH = 120;
  private static final Pattern INVOCATION = Pattern.compile("-template-invocation:#(\\d+)]");
  private static final Pattern RESERVED =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

  private final Map<String, String> owners = new ConcurrentHashMap<>();

  private Folders() {}

  /** {@code <class>/<method>[-<invocation>][.<store>]}, or {@code <class>/class} outside a test. */
  static Path of(ExtensionContext context, Declaration store) {
    String base =
        context.getTestMethod().isPresent()
            ? context.getRequiredTestMethod().getName()
            : store.scope() == Scope.RUN ? "whole-run" : "class";
    boolean plain = store.name().equals(Declaration.DEFAULT_NAME) || isOnlyStore(context, store);
    return claim(context, base, plain ? "" : "." + store.name(), store.key().toString());
  }

  private static boolean isOnlyStore(ExtensionContext context, Declaration store) {
    return Declarations.visible(context).values().stream()
        .allMatch(each -> each.key().equals(store.key()));
  }

  /** A file beside the folders of a method's invocations. */
  static Path file(ExtensionContext context, String extension) {
    return claim(context, context.getRequiredTestMethod().getName(), extension, extension);
  }

  /** The numbers of the invocations that lead to this context, outermost first. */
  static List<String> invocations(ExtensionContext context) {
    return INVOCATION.matcher(context.getUniqueId()).results().map(Folders::number).toList();
  }

  private static String number(MatchResult match) {
    return match.group(1);
  }

  private static Path claim(ExtensionContext context, String base, String suffix, String user) {
    List<ExtensionContext> classes = Contexts.classes(context);
    String type =
        classes.get(0).getRequiredTestClass().getName().replace('$', '.')
            + classes.stream()
                .skip(1)
                .map(nested -> "." + nested.getRequiredTestClass().getSimpleName())
                .collect(Collectors.joining());
    Path parent = new Configuration(context).root().resolve(safe(type));
    String name =
        safe(
            base
                + invocations(context).stream().map(n -> "-" + n).collect(Collectors.joining())
                + suffix);
    Folders folders = Contexts.own(context.getRoot(), "folders", Folders.class, Folders::new);
    String owner = context.getUniqueId() + user;
    // Overloads, and names that differ only in case, would otherwise empty each other's folder.
    Path path = parent.resolve(name);
    for (int n = 2; !folders.take(path, owner); n++) {
      path = parent.resolve(name + "_" + n);
    }
    return path;
  }

  private boolean take(Path path, String owner) {
    String key = path.toString().toLowerCase(Locale.ROOT);
    return owners.computeIfAbsent(key, unused -> owner).equals(owner);
  }

  /** The name itself if it is safe; else what is safe of it, and a hash that keeps it distinct. */
  static String safe(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9_.-]|^[.-]|\\.$", "_");
    if (RESERVED.matcher(plain).matches()) {
      plain = "_" + plain;
    }
    return plain.equals(name) && name.length() <= MAX_LENGTH
        ? name
        : plain.substring(0, Math.min(plain.length(), MAX_LENGTH))
            + "_"
            + Integer.toHexString(name.hashCode());
  }
}
