package dev.zkstore.junit;

/** What follows when a test leaves something behind. */
public enum Check {
  /** Nothing. */
  IGNORE,
  /** A warning is logged, and published as a report entry. */
  REPORT,
  /** The test fails. For a store that tests share without a reset, its class or the run fails. */
  FAIL
}
