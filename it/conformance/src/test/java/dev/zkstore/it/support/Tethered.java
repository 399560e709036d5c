package dev.zkstore.it.support;

import java.lang.reflect.Method;
import java.util.Arrays;

/** Runs another main class in a forked JVM, and halts that JVM when its parent is gone. */
public final class Tethered {
  private Tethered() {}

  /** Takes the parent's process id, the main class and its arguments. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Runnable halt = () -> Runtime.getRuntime().halt(3);
    ProcessHandle.of(Long.parseLong(args[0]))
        .ifPresentOrElse(parent -> parent.onExit().thenRun(halt), halt);
    Method main = Class.forName(args[1]).getMethod("main", String[].class);
    main.setAccessible(true);
    main.invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
  }
}
