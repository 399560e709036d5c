package dev.zkstore.internal.config;

import dev.zkstore.internal.text.Problems;

/**
 * The settings that decide what requests do. Times are in milliseconds.
 *
 * @param tickTime 0 if it is not set: sessions then expire to the millisecond
 * @param minSessionTimeout 0 if there is no bound
 * @param warnOfTtl whether TTL nodes are on only by our default, which is not ZooKeeper's
 * @param maxNeverUsedInterval 0 if a container that never had a child stays
 */
public record ServiceSettings(
    int tickTime,
    int minSessionTimeout,
    int maxSessionTimeout,
    boolean ttlEnabled,
    boolean warnOfTtl,
    int reapInterval,
    long maxNeverUsedInterval,
    boolean enforceQuota,
    boolean reconfigEnabled) {
  /** What ZooKeeper uses when no tickTime is set. */
  public static final int DEFAULT_TICK_TIME = 3000;

  public static ServiceSettings read(SettingsReader reader) {
    int tick = (int) reader.number("tickTime", 0, 1, Integer.MAX_VALUE / 20);
    int min = bound(reader, "minSessionTimeout", 2, tick, 0);
    int max = bound(reader, "maxSessionTimeout", 20, tick, Integer.MAX_VALUE);
    if (min > max) {
      throw Problems.of(
          "minSessionTimeout (%s) is above maxSessionTimeout (%s). Set both; with a tickTime they default to 2 and 20 ticks",
          min, max);
    }
    return new ServiceSettings(
        tick,
        min,
        max,
        reader.flag("extendedTypesEnabled", true),
        !reader.has("extendedTypesEnabled"),
        reader.integer("znode.container.checkIntervalMs", 60_000, 1),
        reader.integer("znode.container.maxNeverUsedIntervalMs", 0, 0),
        reader.flag("enforceQuota", false),
        reader.flag("reconfigEnabled", false));
  }

  /** In a zoo.cfg, -1 asks for the default number of ticks. */
  private static int bound(SettingsReader reader, String name, int ticks, int tick, int unbounded) {
    int value = reader.integer(name, tick == 0 ? unbounded : -1, -1);
    return value == -1 ? ticks * (tick == 0 ? DEFAULT_TICK_TIME : tick) : value;
  }

  /** The timeout that a client gets when it asks for this one. */
  public int agree(int asked) {
    int wanted = asked <= 0 && minSessionTimeout == 0 ? 2 * DEFAULT_TICK_TIME : asked;
    return Math.max(1, Math.min(maxSessionTimeout, Math.max(minSessionTimeout, wanted)));
  }
}
