package dev.zkstore.junit;

/** When a store's files stay after its end. A {@code dataDir} that the user named always stays. */
public enum Keep {
  /** As the configuration parameter {@code zkstore.keep} says; without it, {@link #ALWAYS}. */
  DEFAULT,
  /** Whatever the outcome. */
  ALWAYS,
  /** If a test that used the store failed. */
  ON_FAILURE,
  /** Never; a failed test gets no report either. */
  NEVER
}
