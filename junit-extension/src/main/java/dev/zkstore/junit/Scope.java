package dev.zkstore.junit;

/** How long a store lives, and so which tests share it. */
public enum Scope {
  /**
   * {@link #CLASS} when declared on a static field or on a parameter of {@code @BeforeAll} or
   * {@code @AfterAll}. Otherwise {@link #METHOD}.
   */
  DEFAULT,
  /** A fresh store for each test and each repetition. A factory's dynamic tests share one. */
  METHOD,
  /** One store for the class and its {@code @Nested} classes. */
  CLASS,
  /**
   * Like {@link #CLASS}, but each test finds the seed's tree and no session. The port stays. The
   * tests must not run concurrently.
   */
  CLASS_WITH_RESET,
  /** One store for all classes that declare it alike under one name, until JUnit's run ends. */
  RUN
}
